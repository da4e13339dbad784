#include "game/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>
#include <iterator>

#include "game/error.hpp"

namespace moulin {
namespace {

/// Takes a character off a text that is not empty, and gives its code and its bytes. A byte that is
/// not valid UTF-8 counts as NUL.
std::pair<char32_t, std::string_view> take_character(std::string_view& text) {
    const std::string_view front = text.substr(0, 4);
    if (utf8::find_invalid(front.begin(), front.end()) == front.begin())
        return {0, take_front(text, 1)};
    const char* next = front.data();
    const char32_t code = utf8::unchecked::next(next);
    return {code, take_front(text, next - front.data())};
}

bool is_utf8(std::string_view text) {
    // Nearly every line is ASCII, which this loop tells several times faster.
    unsigned seen = 0;
    for (const char byte : text) seen |= static_cast<unsigned char>(byte);
    return seen < 0x80 || utf8::is_valid(text.begin(), text.end());
}

/// The bytes of the blank at the front of a text, or zero.
std::size_t leading_blank(std::string_view text) {
    constexpr char dos_end_of_file = 0x1A;
    if (text.empty() || (text[0] > ' ' && text[0] < 0x7F)) return 0;
    const char lead = text[0];
    if (lead == ' ' || (lead >= '\t' && lead <= '\r') || lead == dos_end_of_file) return 1;
    const auto [code, bytes] = take_character(text);
    const bool blank = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F ||
                       code == 0x2060 || code == 0x3000 || code == 0xFEFF;
    return blank ? bytes.size() : 0;
}

/// Controls, line separators, and the marks that turn the direction of writing.
bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

ByteSource bytes_of(std::string_view text) {
    return [text](std::span<char> buffer) mutable {
        return take_front(text, buffer.size()).copy(buffer.data(), buffer.size());
    };
}

std::optional<std::string_view> LineReader::next() {
    std::size_t length = 0;
    for (;;) {
        length = std::min(text_.find('\n', start_ + length), text_.size()) - start_;
        if (start_ + length < text_.size() || exhausted_ || length > max_line_bytes_) break;
        refill();
    }
    if (start_ == text_.size()) return std::nullopt;
    ++line_number_;
    std::string_view line = std::string_view(text_).substr(start_, length);
    in_refused_line_ = start_ + length == text_.size();  // Or the text is over.
    start_ = std::min(start_ + length + 1, text_.size());
    if (length > max_line_bytes_) {
        throw InputError(
            fmt::format("the line is longer than the limit of {} bytes", max_line_bytes_));
    }

    take_prefix(line, {"\uFEFF"});  // A byte-order mark, on any line: files are joined with cat.
    if (line.find('\0') != std::string_view::npos) {
        throw InputError("the line cannot be decoded as text; save it as UTF-8");
    }
    if (is_utf8(line)) return line;
    mended_.clear();
    utf8::replace_invalid(line.begin(), line.end(), std::back_inserter(mended_));
    return mended_;
}

void LineReader::refill() {
    text_.erase(0, std::exchange(start_, 0));
    std::array<char, std::size_t{1} << 15> buffer;
    const std::size_t count = source_(buffer);
    exhausted_ = count == 0;
    std::size_t kept = 0;
    for (char byte : std::span(buffer).first(count)) {
        // A CR ends its line at once: waiting to see whether an LF follows could block a pipe.
        if (std::exchange(after_carriage_return_, byte == '\r') && byte == '\n') continue;
        if (byte == '\r') byte = '\n';
        if (!in_refused_line_) buffer[kept++] = byte;
        if (byte == '\n') in_refused_line_ = false;
    }
    text_.append(buffer.data(), kept);
}

std::string read_text(const ByteSource& source, std::size_t max_bytes) {
    std::size_t total = 0;
    const auto counting = [&](std::span<char> buffer) {
        const std::size_t count = source(buffer);
        total += count;
        if (total > max_bytes) {
            throw InputError(
                fmt::format("the file is larger than the limit of {} bytes", max_bytes));
        }
        return count;
    };
    LineReader lines(counting, std::string::npos);
    std::string text;
    while (const auto line = lines.next()) (text += *line) += '\n';
    return text;
}

std::string_view trim_front(std::string_view text) {
    while (const std::size_t blank = leading_blank(text)) text.remove_prefix(blank);
    return text;
}

std::string_view trim(std::string_view text) {
    text = trim_front(text);
    constexpr std::size_t widest_blank = 3;
    for (std::size_t bytes = 1; bytes <= std::min(widest_blank, text.size()); ++bytes) {
        if (leading_blank(text.substr(text.size() - bytes)) != bytes) continue;
        text.remove_suffix(bytes);
        bytes = 0;
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    text = trim_front(text);
    std::size_t length = 0;
    while (length < text.size() && leading_blank(text.substr(length)) == 0) ++length;
    return take_front(text, length);
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = take_front(text, text.find_first_of("\r\n"));
    take_prefix(text, {"\r\n", "\r", "\n"});
    return line;
}

bool take_prefix(std::string_view& text, Spellings spellings) {
    const auto same = [](char ours, char theirs) { return ours == to_lower(theirs); };
    for (const std::string_view spelling : spellings) {
        if (text.size() >= spelling.size() &&
            std::equal(spelling.begin(), spelling.end(), text.begin(), same)) {
            text.remove_prefix(spelling.size());
            return true;
        }
    }
    return false;
}

bool take_after_blanks(std::string_view& text, Spellings spellings) {
    return attempt(text, [&](auto& at) { return take_prefix(at = trim_front(at), spellings); });
}

std::string_view unquoted(std::string_view cell) {
    cell = trim(cell);
    cell = cell.substr(0, cell.find_last_not_of(",; \t") + 1);
    std::string_view inside = cell;
    if (!take_prefix(inside, {"\"", "'", "`", "“", "„"})) return cell;
    for (const std::string_view quote : {"\"", "'", "`", "”", "“"}) {
        if (inside.ends_with(quote)) return trim(inside.substr(0, inside.size() - quote.size()));
    }
    return cell;
}

std::string with_narrow_forms(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const auto [code, bytes] = take_character(text);
        if (code >= U'！' && code <= U'～') {
            narrow += static_cast<char>(code - U'！' + '!');
        } else if (code == U'、' || code == U'。') {
            narrow += code == U'、' ? ',' : '.';
        } else {
            narrow += bytes;
        }
    }
    return narrow;
}

std::string letters_and_digits(std::string_view name) {
    std::string letters = to_lower(name);
    std::erase_if(letters, [](char letter) { return !is_letter(letter) && !is_digit(letter); });
    return letters;
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = to_lower(letter);
    return lower;
}

int to_count(std::string_view text, int most, std::string_view what) {
    const auto count = to_int(text);
    if (count && *count >= 0 && *count <= most) return *count;
    throw InputError(
        fmt::format("{} must be a number from 0 to {}, not {}", what, most, in_quotes(text)));
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [code, bytes] = take_character(text);
        const bool is_blank = code >= '\t' && code <= '\r';
        const std::string_view stand_in = is_blank ? " " : "\uFFFD";
        shown += is_control(code) ? stand_in : bytes;
    }
    return shown;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    return '\'' + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

}  // namespace moulin
