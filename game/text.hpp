#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace moulin {

/// Fills the front of a buffer and returns the number of bytes, which is zero only at the end.
/// It may return what it has at once, so that a program at the end of a pipe gets its answer.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The bytes of a text, which must outlive the source.
[[nodiscard]] ByteSource bytes_of(std::string_view text);

/// Reads UTF-8 a line at a time, in bounded memory.
///
/// Lines may end in LF, CRLF or CR, and begin with a byte-order mark. What comes out is always
/// valid UTF-8: any other byte becomes U+FFFD.
class LineReader {
public:
    static constexpr std::size_t default_max_line_bytes = std::size_t{1} << 16;

    explicit LineReader(ByteSource source, std::size_t max_line_bytes = default_max_line_bytes)
        : source_(std::move(source)), max_line_bytes_(max_line_bytes) {}

    /// The next line without its end, valid until the next call; none at the end of the text.
    /// Throws InputError as soon as a line passes the limit, and for one that holds NUL and so is
    /// no text. The next call reads the line after.
    [[nodiscard]] std::optional<std::string_view> next();

    /// The number of the line last returned or refused, counting from 1.
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

    /// Whether a whole line has already arrived. If not, `next` may wait: flush any answers first.
    [[nodiscard]] bool ready() const {
        return exhausted_ || text_.find('\n', start_) != text_.npos;
    }

private:
    void refill();

    ByteSource source_;
    std::size_t max_line_bytes_;
    std::string text_;       ///< With LF for each line end, and without the rest of a refused line.
    std::size_t start_ = 0;  ///< Of the first unread byte of `text_`.
    std::string mended_;
    std::uint64_t line_number_ = 0;
    bool exhausted_ = false;
    bool after_carriage_return_ = false;
    bool in_refused_line_ = false;
};

/// A whole text with LF line ends. Throws InputError as soon as it passes the limit.
[[nodiscard]] std::string read_text(const ByteSource& source, std::size_t max_bytes);

/// Without blanks at either end. No-break spaces and the like count as blanks.
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string_view trim_front(std::string_view text);

/// Takes so many bytes off the text, or all if it has fewer.
inline std::string_view take_front(std::string_view& text, std::size_t bytes) {
    return std::exchange(text, text.substr(std::min(bytes, text.size()))).substr(0, bytes);
}

/// Takes off as many of these letters as the text begins with.
inline std::string_view take_run(std::string_view& text, std::string_view letters) {
    return take_front(text, text.find_first_not_of(letters));
}

/// Takes the first word off the text; it is empty if only blanks are left.
std::string_view take_word(std::string_view& text);

/// Takes the first line off the text, and returns it without its end.
std::string_view take_line(std::string_view& text);

using Spellings = std::initializer_list<std::string_view>;

/// Takes off the first of these that the text begins with, in either case. Give them in lower case.
bool take_prefix(std::string_view& text, Spellings spellings);
/// The same after any blanks, which stay if none of the spellings follows.
bool take_after_blanks(std::string_view& text, Spellings spellings);

/// In either case, as `take_prefix` has it.
[[nodiscard]] inline bool begins_with_any(std::string_view text, Spellings spellings) {
    return take_prefix(text, spellings);
}

[[nodiscard]] inline bool is_one_of(std::string_view text, Spellings spellings) {
    return std::ranges::find(spellings, text) != spellings.end();
}

[[nodiscard]] inline bool holds_any(std::string_view text, Spellings parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

/// Calls read(text), and puts back what that took off if it fails.
auto attempt(std::string_view& text, auto read) {
    std::string_view rest = text;
    auto result = read(rest);
    if (result) text = rest;
    return result;
}

/// What a cell of a table or an item of a list holds: no quotes around it, no separator after it.
[[nodiscard]] std::string_view unquoted(std::string_view cell);

/// The text with the full-width letters, digits and signs of East Asian keyboards made ASCII.
[[nodiscard]] std::string with_narrow_forms(std::string_view text);

/// A name in a form for comparing: its letters and digits alone, in lower case.
[[nodiscard]] std::string letters_and_digits(std::string_view name);

[[nodiscard]] constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Of ASCII letters alone, whatever the locale.
[[nodiscard]] constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] std::string to_lower(std::string_view text);

[[nodiscard]] constexpr bool is_letter(char letter) {
    return to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
}

/// The number, if the text is nothing but one that fits.
template <class Integer = int>
[[nodiscard]] std::optional<Integer> to_int(std::string_view text) {
    Integer value = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    return end == last && error == std::errc() ? std::optional(value) : std::nullopt;
}

/// A number from 0 to `most`. Throws InputError, in which `what` says what it counts.
[[nodiscard]] int to_count(std::string_view text, int most, std::string_view what);

/// Someone's text as one line of valid UTF-8 with no control characters, so safe for a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// The same in single quotes, and cut short if it is long: for error messages.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace moulin
