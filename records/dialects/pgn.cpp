#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "records/dialects/dialects.hpp"
#include "records/dialects/fields.hpp"

// PGN and bare lists: tags, moves with their comments, and lines of words.

namespace moulin {
namespace {

bool starts_tag(std::string_view text) {
    return !take_tag_name(text).empty();
}

/// Word processors curl quotes.
bool take_quote(std::string_view& text, bool curly) {
    return take_prefix(text, {"\""}) || (curly && take_prefix(text, {"“", "”", "„"}));
}

/// Few writers escape their quotes, so only one before the bracket ends the value.
Piece take_tag(std::string_view& text) {
    Piece tag{Piece::Kind::tag, std::string(take_tag_name(text))};
    const bool curly = !text.starts_with('"');
    take_quote(text, curly);
    while (!text.empty()) {
        if (std::string_view rest = text; take_quote(rest, curly)) {
            rest = trim_front(rest);
            if (take_prefix(rest, {"]", "］"})) {
                text = rest;
                return tag;
            }
        }
        if (text.starts_with("\\\\") || text.starts_with("\\\"")) text.remove_prefix(1);
        tag.text += text[0];
        text.remove_prefix(1);
    }
    tag.report = {fmt::format("the tag {} must end in \"]", in_quotes(tag.name)), "broken_tag"};
    return tag;
}

bool is_whole_tag(std::string_view text) {
    return starts_tag(text) && !take_tag(text).report;
}

/// Gives the moves after `White:` their side, and drops the label. It needs its colon only among
/// other words.
void apply_labels(std::vector<Token>& tokens, std::optional<Color> side = std::nullopt) {
    const bool has_words = std::ranges::any_of(
        tokens, [](const Token& token) { return token.is_word() && !side_named(token.text); });
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token& token = tokens[i];
        if (token.kind == Token::Kind::unknown && (!has_words || token.text.ends_with(':')) &&
            i + 1 < tokens.size() && tokens[i + 1].names_points() && side_named(token.text)) {
            side = side_named(token.text);
            token = {Token::Kind::comment, ""};
        }
        if (token.kind == Token::Kind::move_number) side.reset();
        token.side = side;
    }
}

/// Words between a game's result and the end of its line are a comment, unless they name a move.
void keep_words_after_result(std::vector<Token>& tokens) {
    const auto first = std::ranges::find_if(tokens, &Token::is_played);
    if (first == tokens.end() || first->kind != Token::Kind::move) return;
    const auto result = std::ranges::find(first, tokens.end(), Token::Kind::result, &Token::kind);
    if (std::none_of(result, tokens.end(), std::mem_fn(&Token::is_word))) return;
    const bool names_move = std::any_of(result, tokens.end(), std::mem_fn(&Token::names_points));
    for (auto token = result; token != tokens.end() && !names_move; ++token) {
        if (token->is_played()) token->kind = Token::Kind::comment;
    }
}

/// A title and its moves, as in `Reference game: d6 f4`. One move alone may be part of the title,
/// unless it has a number or the title names a side. `line` becomes what is left after the moves.
std::optional<Piece> take_titled_moves(std::string_view& line, std::string_view words,
                                       Notation notation) {
    std::size_t cut = std::min({words.find(": "), words.find("："), words.find(" = ")});
    if (cut == std::string_view::npos) cut = words.find(':');
    if (cut == std::string_view::npos) return std::nullopt;
    const std::string_view title = trim(words.substr(0, cut));
    std::string_view unscanned = title;
    const std::vector<Token> in_title = take_tokens(unscanned, notation);
    if (!unscanned.empty() || std::ranges::none_of(in_title, &Token::is_word) ||
        std::ranges::any_of(in_title, &Token::names_points)) {
        return std::nullopt;
    }
    std::string_view rest = line.substr(cut);
    take_prefix(rest, {":", "：", " ="});
    std::vector<Token> tokens = take_tokens(rest, notation);
    const std::optional<Color> side = side_named(title);
    apply_labels(tokens, side);
    keep_words_after_result(tokens);
    const bool one_will_do =
        std::ranges::any_of(tokens, &Token::names_points) &&
        (side || (tokens[0].text.ends_with('.') && !is_placeholder(tokens[0])));
    if (std::ranges::any_of(tokens, &Token::is_word) ||
        std::ranges::count(tokens, Token::Kind::move, &Token::kind) < (one_will_do ? 1 : 2)) {
        return std::nullopt;
    }
    line = rest;
    return Piece{Piece::Kind::moves, side ? "" : std::string(title), "", std::move(tokens)};
}

/// The only `;` of a line begins a comment if a blank stands before it, as in `d6 ; f4`.
/// That may have been meant as a row of two cells, so moves in it get a warning.
void settle_lone_divider(RecordText& text, std::vector<Token>& tokens) {
    const auto is_sign = [](const Token& token) {
        return token.kind == Token::Kind::divider && !is_placeholder(token);
    };
    const auto sign = std::ranges::find_if(tokens, is_sign);
    if (sign == tokens.end() || !sign->text.starts_with(' ') ||
        std::ranges::count_if(tokens, is_sign) > 1) {
        return;
    }
    std::string comment;
    for (auto token = sign + 1; token != tokens.end(); ++token) comment += ' ' + token->text;
    const bool is_named = std::ranges::any_of(tokens, &Token::names_points);
    const auto move = std::find_if(sign, tokens.end(), [&](const Token& token) {
        return token.kind == Token::Kind::move && token.names_points() == is_named;
    });
    if (move != tokens.end()) text.warn_of_comment(move->text);
    *sign = {Token::Kind::comment, std::string(trim(comment))};
    tokens.erase(sign + 1, tokens.end());
}

/// Takes moves or words off a line, up to a tag or to a bracket that goes on in later lines.
Piece take_moves_or_words(RecordText& text, std::string_view& line) {
    std::string_view whole = line;
    std::vector<Token> tokens = take_tokens(line, text.notation);
    apply_labels(tokens);
    keep_words_after_result(tokens);
    Piece piece{Piece::Kind::moves, "", "", std::move(tokens)};
    if (std::ranges::any_of(piece.tokens, &Token::is_word)) {
        if (!starts_tag(line)) line = {};  // Among words a bracket need not close.
        piece.kind = Piece::Kind::words;
        piece.text = trim(whole.substr(0, whole.size() - line.size()));
        std::optional<Piece> titled = take_titled_moves(whole, piece.text, text.notation);
        if (!titled) return piece;
        piece = std::move(*titled);
        line = whole;
    }
    // A game that begins `d6 ; f4 calm` may be a table too.
    if (!text.has_moves && piece.tokens.size() == 2 && piece.tokens[0].names_points() &&
        piece.tokens[1].kind == Token::Kind::comment && whole.find(';') != whole.npos &&
        begins_with_move(piece.tokens[1].text, text.notation)) {
        text.warn_of_comment(scan(piece.tokens[1].text, text.notation)[0].text);
    }
    settle_lone_divider(text, piece.tokens);
    return piece;
}

/// Adds the comment or variation that `line` opens, and returns the rest of the line that closes
/// it.
std::string close_brackets(RecordText& text, std::string_view line, Piece& piece) {
    std::string enclosed(line);
    OpenBrackets brackets;
    brackets.close(line);
    // A bracket that is never closed must not swallow the games after it.
    while (!text.peek().empty() && !is_whole_tag(text.peek())) {
        const std::string next = text.take_peeked();
        const std::string_view whole = trim(next);
        std::string_view rest = whole;
        const bool is_closed = brackets.close(rest);
        (enclosed += '\n') += whole.substr(0, whole.size() - rest.size());
        if (!is_closed) continue;
        piece.tokens.push_back(std::move(scan(enclosed, text.notation).at(0)));
        return std::string(rest);
    }
    piece.report = never_closed(enclosed);
    return "";
}

}  // namespace

bool read_tags(RecordText& text, std::string_view line) {
    return starts_tag(trim_front(line)) && read_pgn(text, line);
}

bool read_pgn(RecordText& text, std::string_view line) {
    line = trim(line);
    if (std::string_view item = line;
        take_prefix(item, {"* ", "- ", "• ", "> "}) && (is_letter(item[0]) || is_digit(item[0]))) {
        line = item;
    }
    std::string later_line;
    // A side's name may stand above its stones, unless it is a blank in a form of players.
    if (std::string_view above = text.line_above;
        line.ends_with(':') && is_letter(line[0]) && side_named(line) &&
        !side_named(take_word(above)) && begins_with_move(text.peek(), text.notation)) {
        line = later_line = fmt::format("{} {}", line, text.take_peeked());
    }
    for (; !line.empty(); line = trim_front(line)) {
        if (starts_tag(line)) {
            text.read_row = nullptr;
            text.add(take_tag(line));
            continue;
        }
        Piece piece = take_moves_or_words(text, line);
        piece.line = text.line_number();
        if (starts_remark(line)) line = later_line = close_brackets(text, line, piece);
        text.add(std::move(piece));
    }
    return true;
}

/// A page's footer has names and loose numbers, which are no part of any game.
bool read_page_footer(RecordText& text, std::string_view line) {
    line = trim(line);
    if (take_prefix(line, {"quick jump"})) return true;
    if (text.previous != read_page_footer || line.starts_with("1.")) return false;
    const std::vector<Token> tokens = scan(line, text.notation);
    return std::ranges::any_of(tokens, &Token::is_word) ||
           std::ranges::all_of(tokens, &Token::is_bare_number);
}

}  // namespace moulin
