#include <algorithm>
#include <utility>

#include "records/dialects/dialects.hpp"

// PGN and bare lists: tags, moves with their comments, and lines of words.

namespace moulin {
namespace {

bool starts_tag(std::string_view text) {
    return !leading_tag_name(text).empty();
}

/// Word processors curl quotes.
bool take_quote(std::string_view& text, bool curly) {
    return take_prefix(text, {"\""}) || (curly && take_prefix(text, {"“", "”", "„"}));
}

/// Few writers escape their quotes, so only one before the bracket ends the value. Also says
/// whether there was such a quote.
std::pair<Tag, bool> take_tag(std::string_view& text) {
    Tag tag{std::string(leading_tag_name(text)), ""};
    text = trim_front(text.substr(text.find(tag.name) + tag.name.size()));
    const bool curly = !text.starts_with('"');
    take_quote(text, curly);
    const auto read_end = [&](std::string_view& rest) {
        return take_quote(rest, curly) && take_after_blanks(rest, {"]", "］"});
    };
    for (; !text.empty(); text.remove_prefix(1)) {
        if (attempt(text, read_end)) return {tag, true};
        if (begins_with_any(text, {"\\\\", "\\\""})) text.remove_prefix(1);
        tag.value += text[0];
    }
    return {tag, false};
}

/// Gives the moves after `White:` their side, and drops the label. It needs its colon only among
/// other words.
void apply_labels(Tokens& tokens, std::optional<Color> side) {
    const bool has_words =
        tokens.any([](const Token& token) { return token.is_word() && !side_named(token.text); });
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token& token = tokens[i];
        if (token.is_played() && !token.is_move() && (!has_words || token.text.ends_with(':')) &&
            i + 1 < tokens.size() && tokens[i + 1].names_points() && side_named(token.text)) {
            side = side_named(token.text);
            token = {Token::Kind::comment, ""};
        }
        if (token.is_move_number()) side.reset();
        token.side = side;
    }
}

/// Words between a game's result and the end of its line are a comment, unless they name a move.
void keep_words_after_result(Tokens& tokens) {
    const auto first = std::ranges::find_if(tokens, &Token::is_played);
    if (first == tokens.end() || !first->is_move()) return;
    const auto result = std::ranges::find(first, tokens.end(), Token::Kind::result, &Token::kind);
    if (std::none_of(result, tokens.end(), std::mem_fn(&Token::is_word))) return;
    const bool names_move = std::any_of(result, tokens.end(), std::mem_fn(&Token::names_points));
    for (auto token = result; token != tokens.end() && !names_move; ++token) {
        if (token->is_played()) token->kind = Token::Kind::comment;
    }
}

/// Takes the tokens off a line, up to a tag or to a bracket that goes on in later lines.
Tokens take_moves(std::string_view& line, Notation notation, std::optional<Color> side) {
    Tokens tokens = take_tokens(line, notation);
    apply_labels(tokens, side);
    keep_words_after_result(tokens);
    return tokens;
}

/// The moves after a title, as in `Reference game: d6 f4`. One move alone may be part of the title,
/// unless it has a number or the title names a side. `line` becomes what is left after the moves.
std::optional<Tokens> take_titled_moves(RecordText& text, std::string_view& line,
                                        std::string_view words) {
    std::size_t cut = std::min({words.find(": "), words.find("："), words.find(" = ")});
    if (cut == std::string_view::npos) cut = words.find(':');
    if (cut == std::string_view::npos) return std::nullopt;
    const std::string_view title = trim(words.substr(0, cut));
    std::string_view unscanned = title;
    const Tokens in_title = take_tokens(unscanned, text.notation);
    if (!unscanned.empty() || !in_title.has_word() || in_title.names_points()) return std::nullopt;
    std::string_view rest = line.substr(cut);
    take_prefix(rest, {":", "：", " ="});
    const std::optional<Color> side = side_named(title);
    Tokens tokens = take_moves(rest, text.notation, side);
    const bool one_will_do =
        tokens.names_points() &&
        (side || (tokens[0].is_move_number() && tokens[0].text.ends_with('.')));
    if (tokens.has_word() || tokens.count(&Token::is_move) < (one_will_do ? 1 : 2))
        return std::nullopt;
    line = rest;
    if (!side) text.games.add_label(title);
    return tokens;
}

/// The only `;` of a line begins a comment if a blank stands before it, as in `d6 ; f4`.
/// That may have been meant as a row of two cells, so moves in it get a warning.
void settle_lone_divider(RecordText& text, Tokens& tokens) {
    const auto sign = std::ranges::find(tokens, Token::Kind::divider, &Token::kind);
    if (sign == tokens.end() || !sign->text.starts_with(' ') ||
        std::ranges::count(tokens, Token::Kind::divider, &Token::kind) > 1) {
        return;
    }
    std::string comment;
    for (auto token = sign + 1; token != tokens.end(); ++token) comment += ' ' + token->text;
    const bool is_named = tokens.names_points();
    const auto move = std::find_if(sign, tokens.end(), [&](const Token& token) {
        return token.is_move() && token.names_points() == is_named;
    });
    if (move != tokens.end()) text.games.warn(move_in_comment(move->text));
    *sign = {Token::Kind::comment, std::string(trim(comment))};
    tokens.erase(sign + 1, tokens.end());
}

/// Takes the comment or variation that `line` opens off the lines below. `line` becomes the rest of
/// the one that closes it. None if no line does.
std::optional<Token> take_long_remark(RecordText& text, std::string_view& line) {
    std::string enclosed(std::exchange(line, {}));
    OpenBrackets brackets;
    std::string_view rest = enclosed;
    brackets.close(rest);
    // A bracket that is never closed must not swallow the games after it.
    for (rest = text.peek(); !rest.empty(); rest = text.peek()) {
        if (starts_tag(rest) && take_tag(rest).second) break;
        const std::string_view next = trim(text.take_peeked());
        const bool is_closed = brackets.close(rest = next);
        (enclosed += '\n').append(next, 0, next.size() - rest.size());
        if (!is_closed) continue;
        line = rest;
        return text.scan(enclosed).at(0);
    }
    return std::nullopt;
}

/// Adds the moves or words that a line begins with. `line` becomes what is left of it, or of a
/// later line that closes its remark.
void take_moves_or_words(RecordText& text, std::string_view& line) {
    std::string_view whole = line;
    Tokens tokens = take_moves(line, text.notation, std::nullopt);
    if (tokens.has_word()) {
        if (!starts_tag(line)) line = {};  // Among words a bracket need not close.
        const std::string_view words = trim(whole.substr(0, whole.size() - line.size()));
        std::optional<Tokens> titled = take_titled_moves(text, whole, words);
        if (!titled) return text.games.add_words(words, std::move(tokens));
        tokens = std::move(*titled);
        line = whole;
    }
    // A game that begins `d6 ; f4 calm` may be a table too.
    if (!text.games.is_among_moves() && tokens.size() == 2 && tokens[0].names_points() &&
        tokens[1].kind == Token::Kind::comment && whole.find(';') != whole.npos &&
        text.scan(tokens[1].text).begin_with_move()) {
        text.games.warn(move_in_comment(text.scan(tokens[1].text)[0].text));
    }
    settle_lone_divider(text, tokens);
    if (starts_remark(line)) {
        const InputError unclosed = never_closed(line);
        std::optional<Token> remark = take_long_remark(text, line);
        if (!remark) return text.games.add_moves(std::move(tokens), unclosed);
        tokens.push_back(std::move(*remark));
    }
    text.games.add_moves(std::move(tokens));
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
    std::string joined;
    // A side's name may stand above its stones, unless it is a blank in a form of players.
    if (std::string_view above = text.line_above;
        line.ends_with(':') && is_letter(line[0]) && side_named(line) &&
        !side_named(take_word(above)) && text.scan(text.peek()).begin_with_move()) {
        joined = std::string(line) + ' ';
        line = joined += text.take_peeked();
    }
    for (; !line.empty(); line = trim_front(line)) {
        text.games.line = text.line_number;
        if (starts_tag(line)) {
            text.read_row = nullptr;
            const auto [tag, is_whole] = take_tag(line);
            text.games.add_tag(tag, is_whole);
        } else {
            take_moves_or_words(text, line);
        }
    }
    return true;
}

/// A page's footer has names and loose numbers, which are no part of any game.
bool read_page_footer(RecordText& text, std::string_view line) {
    line = trim(line);
    if (take_prefix(line, {"quick jump"})) return true;
    if (text.previous != read_page_footer || line.starts_with("1.")) return false;
    const Tokens tokens = text.scan(line);
    return tokens.has_word() || std::ranges::all_of(tokens, &Token::is_bare_number);
}

}  // namespace moulin
