#include "tools/terminal/input.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "game/error.hpp"
#include "tools/terminal/encoding.hpp"

namespace moulin::tools {
namespace {

std::size_t read_some(int descriptor, std::span<char> buffer) {
    for (;;) {
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        // Not an InputError: readers go on after those, and this one would never end.
        if (errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot read the input");
        }
    }
}

}  // namespace

ByteSource standard_input() {
    return [](std::span<char> buffer) { return read_some(STDIN_FILENO, buffer); };
}

bool is_own_output(const std::string& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return false;
    const auto is_behind = [&](int descriptor) {
        struct stat output {};
        return ::fstat(descriptor, &output) == 0 && output.st_dev == file.st_dev &&
               output.st_ino == file.st_ino;
    };
    return is_behind(STDOUT_FILENO) || is_behind(STDERR_FILENO);
}

ByteSource open_input(const std::string& path) {
    if (path == "-") return decoded(standard_input());
    std::error_code unknown;
    const bool is_folder = std::filesystem::is_directory(path, unknown);
    std::FILE* opened = is_folder ? nullptr : std::fopen(path.c_str(), "rb");
    if (opened == nullptr) {
        const std::string cause = std::generic_category().message(is_folder ? EISDIR : errno);
        throw InputError(printable(path) + ": cannot be read: " + cause);
    }
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
    return decoded(
        [file](std::span<char> buffer) { return read_some(::fileno(file.get()), buffer); });
}

}  // namespace moulin::tools
