#include "game/notation/move_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace moulin {
namespace {

using Kind = Token::Kind;

// PGN cannot escape a brace within a comment, and Sanmill reads nothing after a comment that begins
// with a semicolon. So two ornaments that look like braces stand in for them.
constexpr std::string_view opening_stand_in = "❴";
constexpr std::string_view closing_stand_in = "❵";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool take_opening_bracket(std::string_view& text) {
    return take_prefix(text, {"(", "（", "【"});
}

bool take_dots(std::string_view& text) {
    return take_prefix(text, {"…"}) || !take_run(text, ".").empty();
}

std::optional<std::string> read_score(std::string_view& text) {
    const auto take_points = [&]() -> std::string {
        if (take_after_blanks(text, {"1/2", "½", "0.5"})) return "1/2";
        if (take_after_blanks(text, {"1"})) return "1";
        return take_after_blanks(text, {"0"}) ? "0" : "";
    };
    std::string result = "*";
    if (!take_prefix(text, {"*"})) {
        result = take_points() + '-';
        if (result == "-" || (!take_dash(text) && !take_prefix(text, {":"}))) return std::nullopt;
        result += take_points();
        if (result != "1-0" && result != "0-1" && result != "1/2-1/2") return std::nullopt;
    }
    // In files that were joined, the next game may follow at once.
    const bool ends = text.starts_with("1.") || (ends_move(text) && !text.starts_with('/'));
    return ends ? std::optional(result) : std::nullopt;
}

/// `3.`, `3)` or `3:`, and for Black `3...` or `3. ...`.
bool read_move_number(std::string_view& text) {
    if (take_digits(text).empty() || !(take_dots(text) || take_prefix(text, {")", ":"})))
        return false;
    if (take_after_blanks(text, {"..", "…"})) take_dots(text);
    return true;
}

/// `25.12.2026` or `25. 12. 2026`.
bool read_date(std::string_view& text) {
    for (int part = 0; part < 2; ++part) {
        if (take_digits(text).empty() || !take_prefix(text, {". ", "."})) return false;
    }
    return take_digits(text).size() == 4 && ends_move(text);
}

/// `12:30`, `1.2.26` or `12s`. With `decimals` also `1.5`, which is else a move's number and point.
bool read_time(std::string_view& text, bool decimals) {
    constexpr std::size_t longest = 24;  // Or `1.1.1.…` would be read anew from each number.
    std::string_view front = text.substr(0, longest);
    const std::string_view time = take_front(text, take_run(front, "0123456789.:").size());
    if (time.empty() || !is_digit(time[0]) || !is_digit(time.back())) return false;
    const bool is_clock = take_prefix(text, {"ms", "sec", "s"}) ||
                          (time.size() > 3 && time.find(':') < time.size() - 2);
    return ends_move(text) && time.find("..") == std::string_view::npos &&
           (is_clock || std::ranges::count(time, '.') >= (decimals ? 1 : 2));
}

/// What a spreadsheet of any language writes for a formula that fails, such as `#DIV/0!`. It must
/// not pass for a comment.
bool read_failed_formula(std::string_view& text) {
    return take_prefix(text, {"#n/a", "#nv"}) ||
           (take_prefix(text, {"#"}) && take_run(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0").size() > 2 &&
            take_prefix(text, {"!", "?"}));
}

/// Whether a line is a comment such as `#WOW!`: no common failed formula, and no row of cells.
bool is_exclamation(std::string_view line) {
    return !begins_with_any(line, {"#n/a", "#nv", "#div", "#ref", "#val", "#nam", "#nom", "#nu",
                                   "#calc", "#spill", "#error", "#bezug", "#wert", "#zahl"}) &&
           read_failed_formula(line) && !take_prefix(line, {",", ";", "\t", "|", " |", " #"});
}

/// PGN's numbered marks. Only the first six have signs.
std::string numbered_mark(std::string_view digits) {
    constexpr std::array<const char*, 6> marks = {"!", "?", "!!", "??", "!?", "?!"};
    if (digits.find_first_not_of('0') == std::string_view::npos) return "";
    const int number = to_int(digits).value_or(0);
    if (number < 1 || number > std::ssize(marks)) return fmt::format("${}", digits);
    return marks[number - 1];
}

/// Whether a text that is no other token is a word, or unknown. A mistyped move such as `dd6` or
/// `d6=d5` has a letter next to a digit, and no run of three letters or digits. Cyrillic letters
/// count, since some look just like ours.
Kind kind_of_word(std::string_view text) {
    if (std::ranges::all_of(text, is_digit) || starts_codingame_move(text)) return Kind::unknown;
    int letters = 0;
    int digits = 0;
    bool has_point = false;
    for (const char c : text) {
        if ((static_cast<unsigned char>(c) & 0xC0U) == 0x80U) continue;  // Within a character.
        const bool is_cyrillic = c == '\xD0' || c == '\xD1';
        has_point = has_point || (letters > 0 && is_digit(c));
        letters = is_letter(c) || is_cyrillic ? letters + 1 : 0;
        digits = is_digit(c) ? digits + 1 : 0;
        if (letters == 3 || digits == 3) return Kind::word;
    }
    return has_point ? Kind::unknown : Kind::word;
}

class Scanner {
public:
    Scanner(std::string_view& text, Notation notation, bool borrows)
        : text_(text), notation_(notation), borrows_(borrows) {}

    Tokens tokens() && {
        while (true) {
            blanks_ = take_front(text_, text_.size() - trim_front(text_).size());
            if (blanks_.find_first_of("\r\n") != std::string_view::npos) line_ = {};
            if (text_.empty() || !take_next()) return std::move(tokens_);
        }
    }

private:
    struct Line {
        int tokens = 0;
        bool names_points = false;
        bool is_list = false;  ///< It begins with a square bracket.
        bool is_move_due = true;
    };

    /// Returns false at a tag, or at a bracket that is not closed.
    bool take_next() {
        if (std::string_view rest = text_; take_prefix(rest, {"move ", "turn ", "ply "})) {
            if (std::string_view number = rest; read_move_number(number)) text_ = rest;
        }
        const std::string_view start = text_;
        const auto taken = [&] {
            return std::string(start.substr(0, start.size() - text_.size()));
        };
        const auto time = [&](std::string_view& at) { return read_time(at, line_.names_points); };
        const bool is_figure = is_digit(text_[0]);
        if (auto result = is_letter(text_[0]) ? std::nullopt : attempt(text_, read_score)) {
            add({Kind::result, std::move(*result)});
        } else if ((is_figure && (attempt(text_, read_date) || attempt(text_, time))) ||
                   take_prefix(text_, {"resigned", "resigns", "resign"})) {
            add({Kind::comment, taken()});
        } else if (is_figure && attempt(text_, read_move_number)) {
            add({Kind::move_number, taken()});
        } else if (auto move = take_move(text_, notation_)) {
            add({Kind::move, taken(), std::move(*move)});
            take_prefix(text_, {"#"});  // It marks a winning move, and starts no comment.
        } else if ((is_in_line() || !is_exclamation(text_)) &&
                   attempt(text_, read_failed_formula)) {
            add({Kind::unknown, taken()});
        } else if (!leading_tag_name(text_).empty()) {
            return false;
        } else if (take_prefix(text_, {";", "#", "%", "//"})) {
            take_divider_or_comment(taken());
        } else if (starts_remark(text_)) {
            return take_brackets();
        } else if (!take_run(text_, "!?").empty()) {
            const bool marks_nothing = start[0] == '?' && (line_.is_move_due || blanks_ == "\t");
            add({marks_nothing ? Kind::placeholder : Kind::mark, taken()});
        } else if (take_prefix(text_, {"$"})) {
            add({Kind::mark, numbered_mark(take_digits(text_))});
        } else if (take_dots(text_)) {
            if (taken() != ".") add({Kind::placeholder, taken()});
        } else if (take_separator(text_)) {
            line_.is_move_due = line_.is_move_due || start.substr(0, 1).find_first_of(",|/") == 0;
        } else if (!take_square_bracket()) {
            take_unknown();
        }
        return true;
    }

    void add(Token token) {
        token.is_joined =
            token.is_capture() && blanks_.empty() && is_in_line() && tokens_.back().is_move();
        if (token.names_points() && is_in_line()) {
            const bool is_apart = line_.tokens > 1 && is_sign(tokens_.back());
            Token& before = tokens_[tokens_.size() - (is_apart ? 2 : 1)];
            if (before.is_bare_number()) before.kind = Kind::move_number;
        }
        // PlayOK writes no lists in square brackets, so these numbers are another program's.
        if (line_.is_list && !is_in_line() && token.is_bare_number()) token.kind = Kind::unknown;
        ++line_.tokens;
        line_.names_points = line_.names_points || token.names_points();
        line_.is_move_due = token.is_move_number() || is_sign(token);
        tokens_.push_back(std::move(token));
    }

    static bool is_sign(const Token& token) {
        return token.kind == Kind::divider || token.kind == Kind::placeholder;
    }

    [[nodiscard]] bool is_in_line() const { return line_.tokens > 0; }

    /// `;` and `//` also stand between the cells of a row, as in `1;d6;f4`.
    void take_divider_or_comment(std::string_view sign) {
        if (is_in_line() && (sign == ";" || sign == "//")) {
            std::string_view rest = text_;
            take_run(rest, sign);
            std::string_view cell = rest.substr(0, rest.find(sign));
            cell = take_line(cell);
            const Tokens next = take_tokens(cell, notation_);
            if (!next.has_word() && (cell.empty() || !next.empty())) {
                add({Kind::divider, fmt::format("{}{}", blanks_ == " " ? " " : "", sign)});
                text_ = rest;
                return;
            }
        }
        add({Kind::comment, std::string(trim(take_front(text_, text_.find_first_of("\r\n"))))});
    }

    bool take_brackets() {
        std::string_view rest = text_;
        if (!OpenBrackets().close(rest)) return false;
        std::string_view inside = take_front(text_, text_.size() - rest.size());
        constexpr std::size_t wide_bracket = 3;
        inside.remove_suffix(inside.ends_with(')') || inside.ends_with('}') ? 1 : wide_bracket);
        if (take_opening_bracket(inside)) {
            add(borrows_ ? Token{Kind::bracketed, "", {}, {}, inside}
                         : Token{Kind::bracketed, std::string(inside)});
        } else {
            take_prefix(inside, {"{", "｛"});
            const std::string opened = replaced(trim(inside), opening_stand_in, "{");
            add({Kind::comment, replaced(replaced(opened, closing_stand_in, "}"), "\n", " ")});
        }
        return true;
    }

    /// It holds a comment, such as `[Black to move]`, or opens a list.
    bool take_square_bracket() {
        if (!text_.starts_with('[')) return false;
        constexpr std::size_t longest = 200;
        if (const std::size_t end = text_.substr(0, longest).find(']'); end < longest) {
            const Tokens inside = scan(text_.substr(1, end - 1), notation_);
            if (!inside.names_points() && (is_in_line() || inside.has_word())) {
                add({Kind::comment, std::string(take_front(text_, end + 1))});
                return true;
            }
        }
        if (is_in_line()) return false;
        text_.remove_prefix(1);
        line_.is_list = true;
        return true;
    }

    void take_unknown() {
        std::size_t size = 1;
        while (!ends_word(text_.substr(size)) && text_[size - 1] != ':') ++size;
        // With its semicolons, or the rest of it would be a comment.
        if (std::string_view rest = text_; starts_codingame_move(rest))
            size = take_word(rest).size();
        const std::string_view word = take_front(text_, size);
        // Word by word, so that remarks keep their own punctuation.
        if (const std::string narrow = with_narrow_forms(word); narrow != word) {
            for (Token& token : scan(narrow, notation_)) add(std::move(token));
        } else {
            add({kind_of_word(word), narrow, {"", "", "", notation_ == Notation::openspiel}});
        }
    }

    std::string_view& text_;
    Notation notation_;
    bool borrows_;
    Tokens tokens_;
    std::string_view blanks_;  ///< Those before the next token.
    Line line_;
};

}  // namespace

bool Tokens::are_only_moves() const {
    return !has_word() && any([](const Token& token) {
        return token.names_points() || (token.kind == Kind::unknown && !is_digit(token.text[0]));
    });
}

/// Round brackets also hold free remarks, in which a semicolon starts no comment.
bool OpenBrackets::close(std::string_view& text) {
    while (!text.empty()) {
        if (!comment_end_.empty()) {
            take_front(text, text.find(comment_end_));
            if (take_prefix(text, {comment_end_})) comment_end_ = {};
        } else if (take_prefix(text, {"{"})) {
            comment_end_ = "}";
        } else if (take_prefix(text, {"｛"})) {
            comment_end_ = "｝";
        } else if (take_prefix(text, {")", "）", "】"})) {
            --depth_;
        } else if (!take_opening_bracket(text)) {
            // On to the next bracket. The wide ones begin with these two bytes.
            take_front(text, text.find_first_of("(){\xE3\xEF", 1));
        } else if (++depth_ > max_nesting) {
            throw InputError(
                fmt::format("variations nest deeper than the limit of {}", max_nesting));
        }
        if (depth_ == 0 && comment_end_.empty()) return true;
    }
    return false;
}

Tokens take_tokens(std::string_view& text, Notation notation) {
    return Scanner(text, notation, /*borrows=*/false).tokens();
}

Tokens scan(std::string_view text, Notation notation, bool borrows) {
    Tokens tokens = Scanner(text, notation, borrows).tokens();
    if (!text.empty()) tokens.push_back({kind_of_word(text), std::string(text)});
    return tokens;
}

InputError never_closed(std::string_view text, std::string_view where) {
    const std::string what = take_opening_bracket(text) ? "variation" : "comment";
    return {fmt::format("a {}{} is never closed", what, where), "unclosed_" + what};
}

bool starts_remark(std::string_view text) {
    return take_prefix(text, {"{", "｛", ";", "#", "%", "//"}) || take_opening_bracket(text);
}

std::string_view leading_tag_name(std::string_view text) {
    if (!take_prefix(text, {"[", "［"})) return "";
    text = trim_front(text);
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
    const auto name = take_front(text, std::ranges::find_if_not(text, in_name) - text.begin());
    return take_after_blanks(text, {"\"", "“", "”", "„"}) ? name : "";
}

int leading_number(std::string_view text) {
    return to_int(take_digits(text)).value_or(0);
}

bool is_blacks_number(std::string_view number) {
    return number.ends_with("..") || number.ends_with("…");
}

std::optional<std::string> read_result(std::string_view text) {
    text = trim(text);
    auto result = read_score(text);
    return text.empty() ? result : std::nullopt;
}

std::string in_braces(std::string_view comment) {
    const std::string shown = printable(comment);
    if (trim(shown).empty()) return "";
    const std::string opened = replaced(trim(shown), "{", opening_stand_in);
    return '{' + replaced(opened, "}", closing_stand_in) + '}';
}

}  // namespace moulin
