#include "tools/terminal/input.hpp"

#include <iconv.h>
#include <magic.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>
#include <type_traits>
#include <utility>

#include "game/error.hpp"

namespace moulin::tools {
namespace {

constexpr std::size_t piece_bytes = std::size_t{1} << 15;
constexpr int ellipsis = 0x85;  ///< In Windows-1252. libmagic counts it as ASCII.

void require_success(bool success) {
    if (!success) throw std::system_error(errno, std::generic_category(), "cannot decode the text");
}

/// libmagic's name for the encoding of these bytes.
std::string detect_encoding(std::string_view bytes) {
    // Its tests for kinds of file need a database, and would take ten times as long.
    constexpr int flags = MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING);
    const std::unique_ptr<magic_set, decltype(&magic_close)> magic(magic_open(flags), magic_close);
    require_success(magic && magic_load(magic.get(), "/dev/null") == 0);
    const char* name = magic_buffer(magic.get(), bytes.data(), bytes.size());
    require_success(name != nullptr);
    return name;
}

/// iconv's name for the same. libmagic has three names for parts of Windows-1252. What it
/// calls no text is not converted, but only checked.
std::string iconv_name(const std::string& encoding) {
    if (is_one_of(encoding, {"us-ascii", "iso-8859-1", "unknown-8bit"})) return "WINDOWS-1252";
    return encoding.starts_with("utf-") ? encoding : "UTF-8";
}

/// Appends the bytes to `text` as UTF-8, and returns how many of them it has used. It leaves a
/// character that is cut off, unless these are the last.
std::size_t convert(const std::string& encoding, std::span<char> bytes, bool last,
                    std::string& text) {
    // ASCII is UTF-8 already, and converting it would slow a batch of lookups.
    if (encoding == "us-ascii" && std::memchr(bytes.data(), ellipsis, bytes.size()) == nullptr) {
        text.append(bytes.data(), bytes.size());
        return bytes.size();
    }
    iconv_t opened = iconv_open("UTF-8", iconv_name(encoding).c_str());
    require_success(reinterpret_cast<std::intptr_t>(opened) != -1);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> converter(
        opened, iconv_close);
    char* unread = bytes.data();
    std::size_t left = bytes.size();
    while (left > 0) {
        std::array<char, piece_bytes> piece;
        char* written = piece.data();
        std::size_t room = piece.size();
        iconv(opened, &unread, &left, &written, &room);
        const int cause = errno;
        text.append(piece.data(), written);
        if (left == 0 || cause == E2BIG) continue;
        if (cause == EINVAL && !last) break;
        text += '\0';
        ++unread;
        --left;
    }
    return bytes.size() - left;
}

/// A ByteSource of the same text as UTF-8. A line is handed over as soon as it has arrived. A byte
/// that cannot be decoded becomes NUL, for which LineReader refuses its line.
class Decoder {
public:
    explicit Decoder(ByteSource source) : source_(std::move(source)) {}

    std::size_t operator()(std::span<char> buffer) {
        while (text_.empty() && !ended_) decode_more();
        const std::size_t count = text_.copy(buffer.data(), buffer.size());
        text_.erase(0, count);
        return count;
    }

private:
    void decode_more() {
        std::array<char, piece_bytes> piece;
        const std::size_t count = source_(piece);
        ended_ = count == 0;
        bytes_.append(piece.data(), count);
        std::size_t length = bytes_.size();
        if (!is_settled()) {
            const std::size_t sample = ended_ ? length : whole_lines();
            if (sample == 0) return;
            encoding_ = detect_encoding(std::string_view(bytes_).substr(0, sample));
            if (!is_settled()) length = sample;
        }
        bytes_.erase(0, convert(encoding_, std::span(bytes_).first(length), ended_, text_));
    }

    /// Lines of ASCII, or of no text, say nothing about those that follow.
    [[nodiscard]] bool is_settled() const {
        return encoding_.starts_with("utf-") ||
               is_one_of(encoding_, {"iso-8859-1", "unknown-8bit"});
    }

    /// The bytes up to the last line end or, in a long line, the last word: half a character would
    /// mislead libmagic.
    [[nodiscard]] std::size_t whole_lines() const {
        const std::size_t lines = bytes_.find_last_of("\r\n") + 1;
        if (lines > 0 || bytes_.size() < piece_bytes) return lines;
        return std::min(bytes_.find_last_of(" ,"), bytes_.size() - 1) + 1;
    }

    ByteSource source_;
    std::string encoding_;
    std::string bytes_;  ///< Read, and not yet converted.
    std::string text_;   ///< Converted, and not yet handed over.
    bool ended_ = false;
};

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
    if (path == "-") return Decoder(standard_input());
    std::error_code unknown;
    const bool is_folder = std::filesystem::is_directory(path, unknown);
    std::FILE* opened = is_folder ? nullptr : std::fopen(path.c_str(), "rb");
    if (opened == nullptr) {
        const std::string cause = std::generic_category().message(is_folder ? EISDIR : errno);
        throw InputError(printable(path) + ": cannot be read: " + cause);
    }
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
    return Decoder(
        [file](std::span<char> buffer) { return read_some(::fileno(file.get()), buffer); });
}

std::string to_utf8(std::string_view bytes) {
    Decoder decoder(bytes_of(bytes));
    std::string text;
    std::array<char, piece_bytes> piece;
    while (const std::size_t count = decoder(piece)) text.append(piece.data(), count);
    return text;
}

}  // namespace moulin::tools
