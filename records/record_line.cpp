#include "records/record_line.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "game/notation/malom_line.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/foreign/sanmill_rules.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

using LineKind = RecordLine::Kind;

/// Word processors curl quotes.
bool take_quote(std::string_view& text, bool curly) {
    for (const std::string_view quote : {"\"", "“", "”", "„"}) {
        if (!text.starts_with(quote)) continue;
        if (!curly && quote.size() > 1) break;
        text.remove_prefix(quote.size());
        return true;
    }
    return false;
}

/// Reads `[Name`, if a quote follows.
std::optional<std::string> take_tag_name(std::string_view& text) {
    std::string_view rest = text;
    if (!take_prefix(rest, {"[", "［"})) return std::nullopt;
    rest = trim_front(rest);
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
    const std::string name(rest.begin(), std::find_if_not(rest.begin(), rest.end(), in_name));
    rest = trim_front(rest.substr(name.size()));
    if (std::string_view value = rest; name.empty() || !take_quote(value, true))
        return std::nullopt;
    text = rest;
    return name;
}

/// Reads `"value"]`. Few writers escape their quotes, so only one before the bracket ends it.
std::optional<std::string> take_tag_value(std::string_view& text) {
    const bool curly = !text.starts_with('"');
    take_quote(text, curly);
    std::string value;
    while (!text.empty()) {
        if (std::string_view rest = text; take_quote(rest, curly)) {
            rest = trim_front(rest);
            if (take_prefix(rest, {"]", "］"})) {
                text = trim_front(rest);
                return value;
            }
        }
        if (text.starts_with("\\\\") || text.starts_with("\\\"")) text.remove_prefix(1);
        value += text[0];
        text.remove_prefix(1);
    }
    return std::nullopt;
}

std::optional<RecordLine> read_tags(std::string_view line) {
    std::vector<Tag> tags;
    while (auto name = take_tag_name(line)) {
        auto value = take_tag_value(line);
        if (!value) return RecordLine{LineKind::broken_tag, std::move(*name)};
        tags.push_back({std::move(*name), std::move(*value)});
    }
    if (tags.empty()) return std::nullopt;
    return RecordLine{LineKind::tags, std::string(line), std::move(tags)};
}

/// By its shape and not its letters, so that a slip is reported instead of passing for prose.
/// Any one sign may be missing; "Hmm... B is lost" lacks two.
bool looks_like_position(std::string_view line) {
    if (starts_remark(line)) return false;
    if (is_malom_line(line)) return true;
    const std::string_view board = take_word(line);
    const std::string_view side = take_word(line);
    if (board.size() <= 4 || !find_color(side)) return false;
    const std::string_view field = take_word(line);
    const bool word_follows = field.size() > 1 && is_letter(field[0]);
    constexpr std::size_t smallest_board = 9;
    const std::array signs = {
        board.find_first_of(".*@") != std::string_view::npos ||
            board.find("…") != std::string_view::npos,
        std::ranges::count(board, '/') >= 2,
        !word_follows || (side.size() == 1 && board.size() >= smallest_board),
    };
    return std::ranges::count(signs, true) >= 2;
}

/// `position startpos moves …`, `position fen … moves …`, or a position after a label such as
/// `FEN:` or none.
std::optional<RecordLine> read_position(std::string_view line, Notation notation) {
    std::string_view rest = unquoted(line);
    bool is_labelled = false;
    while (take_prefix(rest, {"position", "fen", "setup", "start ", "start:"})) {
        is_labelled = true;
        rest = trim_front(rest);
        take_prefix(rest, {":", "="});
        rest = trim_front(rest);
    }
    std::string_view moves = rest;
    std::string_view position = rest;
    bool has_moves = false;
    while (!moves.empty() && !has_moves) {
        const std::string_view before = rest.substr(0, rest.size() - moves.size());
        has_moves = to_lower(take_word(moves)) == "moves";
        if (has_moves) position = trim(before);
    }
    const bool from_start = to_lower(position) == "startpos";
    const bool names_fen = to_lower(line.substr(0, 13)) == "position fen ";
    if (!from_start && !names_fen && !looks_like_position(unquoted(position))) return std::nullopt;
    if (!is_labelled && !has_moves && !from_start)
        return RecordLine{LineKind::position, std::string(position)};
    MoveScanner scanner(notation);
    RecordLine command{
        LineKind::command, from_start ? "" : std::string(position), {}, scanner.scan(moves)};
    if (scanner.unclosed())
        command.tokens.push_back({Token::Kind::unknown, std::string(trim(moves))});
    return command;
}

/// `Name = value`, `[Name value]` or `setoption name Name value value`, if it states a rule.
std::optional<RecordLine> read_option(std::string_view line) {
    std::string_view rest = line;
    const bool is_command = take_prefix(rest, {"setoption name "});
    const bool is_bracketed = rest.starts_with('[') && rest.ends_with(']');
    if (is_bracketed) rest = trim(rest.substr(1, rest.size() - 2));
    const std::size_t end = is_command ? to_lower(rest).find(" value ")
                                       : rest.find_first_of(is_bracketed ? "=: " : "=:");
    constexpr std::size_t longest_name = 60;
    if (end > longest_name) return std::nullopt;
    const std::string_view name = unquoted(rest.substr(0, end));
    rest.remove_prefix(end);
    take_prefix(rest, {" value ", " =", "=", ":"});
    Tag option{std::string(name), std::string(unquoted(rest))};
    if (!states_variant(option) && !is_rule_option(name)) return std::nullopt;
    return RecordLine{LineKind::option, std::string(line), {std::move(option)}};
}

/// Such as `dd6` or `d6=d5`: a letter next to a digit, and no word of three letters. Only a move
/// of CodinGame's can be a word with a semicolon in it. Cyrillic letters count, since some look
/// just like ours.
bool looks_like_slip(std::string_view word) {
    if (word.find(';') != std::string_view::npos) return true;
    int letters = 0;
    bool has_point = false;
    for (const char c : word) {
        if ((static_cast<unsigned char>(c) & 0xC0U) == 0x80U) continue;  // Within a character.
        const bool is_cyrillic = c == '\xD0' || c == '\xD1';
        has_point = has_point || (letters > 0 && is_digit(c));
        letters = is_letter(c) || is_cyrillic ? letters + 1 : 0;
        if (letters == 3) return false;
    }
    return has_point;
}

/// To take moves for prose would lose them silently, so a line that begins as moves do never is.
bool is_prose(const std::vector<Token>& tokens) {
    int words = 0;
    int moves = 0;
    for (const Token& token : tokens) {
        const bool unknown = token.kind == Token::Kind::unknown;
        const bool named = unknown ? looks_like_slip(token.text) : token.names_points();
        if (named && words == 0) return false;
        words += static_cast<int>(unknown);
        moves += static_cast<int>(token.kind == Token::Kind::move);
    }
    return words > 0 && words >= moves;
}

/// A title and its moves, as in `Reference game: d6 f4`. One move alone may be part of the title,
/// unless it has a number or the title is a colour.
std::optional<RecordLine> read_titled_moves(std::string_view line, MoveScanner& scanner) {
    const std::size_t colon = std::min({line.find(": "), line.find("："), line.find(" = ")});
    const std::size_t cut = colon == std::string_view::npos ? line.find(':') : colon;
    if (cut == std::string_view::npos || starts_remark(line)) return std::nullopt;
    const std::string_view title = trim(line.substr(0, cut));
    std::string_view rest = line.substr(cut);
    take_prefix(rest, {":", "：", " ="});

    MoveScanner trial = scanner;
    const std::vector<Token> words = trial.scan(title);
    const auto count = [](const std::vector<Token>& tokens, Token::Kind kind) {
        return std::ranges::count(tokens, kind, &Token::kind);
    };
    if (trial.unclosed() || count(words, Token::Kind::unknown) == 0 ||
        count(words, Token::Kind::comment) > 0 ||
        std::ranges::any_of(words, &Token::names_points)) {
        return std::nullopt;
    }
    std::vector<Token> tokens = trial.scan(rest);
    const bool is_colour = find_color(title).has_value();
    const bool is_numbered = !tokens.empty() && tokens[0].kind == Token::Kind::move_number &&
                             tokens[0].text.ends_with('.');
    const bool is_named = std::ranges::any_of(tokens, &Token::names_points);
    const int least = is_named && (is_colour || is_numbered) ? 1 : 2;
    if (count(tokens, Token::Kind::unknown) > 0 || count(tokens, Token::Kind::move) < least)
        return std::nullopt;
    scanner = trial;
    return RecordLine{LineKind::moves, is_colour ? "" : std::string(title), {}, std::move(tokens)};
}

}  // namespace

RecordLine read_record_line(std::string_view line, MoveScanner& scanner) {
    line = trim(line);
    if (line.empty()) return {};
    auto tags = read_tags(line);
    // Even inside a comment: one that is never closed must not swallow the games after it.
    if (tags && tags->kind == LineKind::tags) {
        scanner = MoveScanner(scanner.notation());
        tags->tokens = scanner.scan(std::exchange(tags->text, {}));
        return std::move(*tags);
    }
    if (scanner.unclosed()) return {LineKind::moves, {}, {}, scanner.scan(line)};
    if (tags) return std::move(*tags);
    if (auto position = read_position(line, scanner.notation())) return std::move(*position);
    if (auto option = read_option(line)) return std::move(*option);
    if (auto titled = read_titled_moves(line, scanner)) return std::move(*titled);
    MoveScanner trial = scanner;
    std::vector<Token> tokens = trial.scan(line);
    if (is_prose(tokens)) return {LineKind::prose, std::string(line), {}, std::move(tokens)};
    scanner = trial;
    return {LineKind::moves, {}, {}, std::move(tokens)};
}

}  // namespace moulin
