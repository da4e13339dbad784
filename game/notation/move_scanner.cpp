#include "game/notation/move_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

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

bool take_line_comment_mark(std::string_view& text) {
    return take_prefix(text, {";", "#", "%", "//"});
}

/// Whether a sign that may start a comment stands between cells, as in a spreadsheet's `1;d6;f4`.
/// After a blank it must come twice, as in `d6 ; f4 ; d2`.
bool separates_cells(std::string_view sign, std::string_view line, Notation notation) {
    const std::size_t first = line.find(sign);
    if (first == std::string_view::npos || first == 0) return false;
    const bool comes_again =
        line.find(sign, line.find_first_not_of(sign, first)) != std::string_view::npos;
    if (line[first - 1] == ' ' && !comes_again) return false;
    for (std::string_view text = trim_front(line); !text.empty(); text = trim_front(text)) {
        if (take_prefix(text, {sign})) continue;
        const auto token = take_token(text, notation);
        if (token && token->kind == Token::Kind::unknown) return false;
    }
    return true;
}

/// A number without a dot is a move's number or a point, as its neighbours show. In square
/// brackets, or too large for a point among other points, it belongs to another notation.
void settle_numbers(std::vector<Token>& tokens, bool in_square_brackets) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        Token& before = tokens[i - 1];
        if (before.is_bare_number() && tokens[i].names_points()) {
            before.kind = Token::Kind::move_number;
        }
    }
    const auto first = std::ranges::find_if(tokens, &Token::is_bare_number);
    if (first == tokens.end() || std::ranges::any_of(tokens, &Token::names_points)) return;
    if (in_square_brackets) first->kind = Token::Kind::unknown;
    for (auto token = first; token != tokens.end(); ++token) {
        if (token->kind == Token::Kind::move_number && is_digit(token->text.back())) {
            token->kind = Token::Kind::unknown;
        }
    }
}

}  // namespace

std::vector<Token> MoveScanner::scan(std::string_view line) {
    std::string_view text = trim_front(line);
    const bool is_list = !unclosed() && take_prefix(text, {"[", "［"});
    const bool semicolons = !unclosed() && separates_cells(";", text, notation_);
    const bool slashes = !unclosed() && separates_cells("//", text, notation_);
    std::vector<Token> tokens;
    while (!text.empty()) {
        const std::string_view unread = text;
        const std::size_t count = tokens.size();
        if (!comment_end_.empty()) {
            scan_comment(text, tokens);
        } else if (depth_ > 0) {
            scan_bracketed(text, tokens);
        } else if (text = trim_front(text); !text.empty() &&
                                            !(semicolons && take_prefix(text, {";"})) &&
                                            !(slashes && take_prefix(text, {"//"}))) {
            scan_next(text, tokens);
        }
        if (count > 0 && tokens.size() > count && tokens[count].is_capture()) {
            tokens[count].is_joined = tokens[count - 1].kind == Token::Kind::move &&
                                      trim_front(unread).size() == unread.size();
        }
    }
    if (depth_ > 0) keep("\n");
    settle_numbers(tokens, is_list);
    return tokens;
}

std::vector<Token> MoveScanner::scan_lines(std::string_view text) {
    std::vector<Token> tokens;
    while (!text.empty()) std::ranges::move(scan(take_line(text)), std::back_inserter(tokens));
    return tokens;
}

std::vector<Token> MoveScanner::scan_variation(std::string_view text) {
    gives_views_ = true;
    return scan_lines(text);
}

void MoveScanner::keep(std::string_view part) {
    if (!gives_views_) bracketed_ += part;
}

std::optional<std::string_view> MoveScanner::unclosed() const {
    if (!comment_end_.empty()) return "comment";
    if (depth_ > 0) return "variation";
    return std::nullopt;
}

bool MoveScanner::take_comment_start(std::string_view& text) {
    if (take_prefix(text, {"{"})) {
        comment_end_ = "}";
    } else if (take_prefix(text, {"｛"})) {
        comment_end_ = "｝";
    }
    return !comment_end_.empty();
}

void MoveScanner::scan_comment(std::string_view& text, std::vector<Token>& tokens) {
    const std::string_view comment = text.substr(0, text.find(comment_end_));
    text.remove_prefix(comment.size());
    const bool ends = take_prefix(text, {comment_end_});
    if (depth_ > 0) {
        keep(comment);
        keep(ends ? comment_end_ : "");
    } else {
        const std::string opened = replaced(trim(comment), opening_stand_in, "{");
        tokens.push_back({Token::Kind::comment, replaced(opened, closing_stand_in, "}")});
    }
    if (ends) comment_end_ = {};
}

/// Round brackets also hold free remarks, in which a semicolon starts no comment.
void MoveScanner::scan_bracketed(std::string_view& text, std::vector<Token>& tokens) {
    const std::string_view start = text;
    if (take_prefix(text, {")", "）", "】"})) {
        --depth_;
    } else if (take_opening_bracket(text)) {
        if (++depth_ > max_nesting) {
            throw InputError(
                fmt::format("variations nest deeper than the limit of {}", max_nesting));
        }
    } else if (!take_comment_start(text)) {
        // On to the next bracket. The wide ones begin with these two bytes.
        text.remove_prefix(std::min(text.find_first_of("(){\xE3\xEF", 1), text.size()));
    }
    if (depth_ > 0) {
        keep(start.substr(0, start.size() - text.size()));
    } else if (gives_views_) {
        tokens.push_back(
            {Token::Kind::bracketed, "", {}, std::string_view(bracket_start_, start.data())});
    } else {
        tokens.push_back({Token::Kind::bracketed, std::exchange(bracketed_, {})});
    }
}

void MoveScanner::scan_next(std::string_view& text, std::vector<Token>& tokens) {
    if (take_comment_start(text)) return;
    if (!starts_ring_point(text) && take_opening_bracket(text)) {
        depth_ = 1;
        bracket_start_ = text.data();
    } else if (take_line_comment_mark(text)) {
        tokens.push_back({Token::Kind::comment, std::string(trim(std::exchange(text, {})))});
    } else if (auto token = take_token(text, notation_)) {
        // `d6#` marks a winning move, and starts no comment.
        if (token->kind == Token::Kind::move) take_prefix(text, {"#"});
        const bool unknown = token->kind == Token::Kind::unknown;
        // Word by word, so that remarks keep their own punctuation.
        if (const std::string narrow = unknown ? with_narrow_forms(token->text) : token->text;
            narrow != token->text) {
            std::ranges::move(MoveScanner(notation_).scan(narrow), std::back_inserter(tokens));
        } else {
            tokens.push_back(std::move(*token));
        }
    }
}

std::vector<Token> scan_moves(std::string_view text, Notation notation) {
    MoveScanner scanner(notation);
    std::vector<Token> tokens = scanner.scan_lines(text);
    std::erase_if(tokens, [](const Token& token) { return !token.is_played(); });
    // Among named points a stray number is a slip, not a placement in PlayOK's notation.
    if (std::ranges::any_of(tokens, &Token::names_points)) {
        for (Token& token : tokens) {
            if (token.is_bare_number()) token.kind = Token::Kind::unknown;
        }
    }
    if (const auto open = scanner.unclosed()) {
        throw InputError(fmt::format("a {} among the moves is never closed", *open),
                         fmt::format("unclosed_{}", *open));
    }
    if (tokens.size() > max_plies_read) {
        throw InputError(
            fmt::format("the list is longer than the limit of {} plies", max_plies_read));
    }
    return tokens;
}

bool starts_remark(std::string_view text) {
    return take_prefix(text, {"{", "｛"}) || take_opening_bracket(text) ||
           take_line_comment_mark(text);
}

std::string in_braces(std::string_view comment) {
    const std::string shown = printable(comment);
    if (trim(shown).empty()) return "";
    const std::string opened = replaced(trim(shown), "{", opening_stand_in);
    return '{' + replaced(opened, "}", closing_stand_in) + '}';
}

}  // namespace moulin
