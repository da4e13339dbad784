#include "tools/terminal/shell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include "game/text.hpp"

namespace moulin::tools {
namespace {

bool needs_no_quotes(char letter) {
    return is_letter(letter) || is_digit(letter) ||
           std::string_view("_-./:").find(letter) != std::string_view::npos;
}

}  // namespace

std::string_view typed_program() {
#if defined(__APPLE__)
    return (*_NSGetArgv())[0];
#elif defined(__linux__)
    return program_invocation_name;
#else
    return "moulin";
#endif
}

std::string shell_word(std::string_view text) {
    if (!text.empty() && std::ranges::all_of(text, needs_no_quotes)) return std::string(text);
    std::string word;
    if (printable(text) == text && text.find('`') == std::string_view::npos) {
        for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
        return '\'' + word + '\'';
    }
    for (const char letter : text) {
        const bool plain = needs_no_quotes(letter) && !(word.empty() && letter == '-');
        word += plain ? std::string(1, letter)
                      : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return fmt::format(R"sh("$(printf '{}')")sh", word);
}

std::string shell_path(const std::filesystem::path& path) {
    std::string text = std::filesystem::absolute(path.empty() ? "." : path).string();
    if (text.ends_with('\n')) text += '/';  // The shell's $(…) would drop the line end.
    return shell_word(text);
}

std::string folder_title(const std::filesystem::path& folder) {
    const std::string name = folder.filename().string();
    if (!name.empty() && name != "." && name != "..") return printable(name);
    const std::filesystem::path whole = std::filesystem::absolute(folder) / "";
    return printable(whole.lexically_normal().parent_path().filename().string());
}

std::string program() {
    const std::filesystem::path typed = typed_program();
    return typed.is_relative() && typed.has_parent_path() ? shell_path(typed) : "moulin";
}

}  // namespace moulin::tools
