#include "records/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <string_view>
#include <vector>

#include "game/text.hpp"

namespace moulin {
namespace {

/// Whether a move could be played on this board, and is more than a number.
bool is_unmistakable(const Board& board, const Token& token) {
    const auto is_point = [&](const std::string& name) {
        if (const auto number = to_int(name)) return *number >= 1 && *number <= board.size();
        return name.empty() || board.find(name).has_value();
    };
    return token.kind == Token::Kind::move && !token.is_bare_number() &&
           is_point(token.move.from) && is_point(token.move.to) && is_point(token.move.victim);
}

struct MovesInProse {
    std::string first;    ///< Empty if there is none.
    int words = 0;        ///< All but the moves.
    int longest_run = 0;  ///< Of moves with no word between them.
    int last_run = 0;     ///< Those that end the line.
};

MovesInProse find_moves(const Board& board, const std::vector<Token>& tokens) {
    MovesInProse found;
    for (const Token& token : tokens) {
        if (!token.is_played()) continue;
        const bool is_move = is_unmistakable(board, token);
        if (is_move && found.first.empty()) found.first = token.text;
        found.words += static_cast<int>(!is_move);
        found.last_run = is_move ? found.last_run + 1 : 0;
        found.longest_run = std::max(found.longest_run, found.last_run);
    }
    return found;
}

/// The first point that is named inside a longer word, as in `<td>c4</td>`; empty if there is none.
std::string point_within_words(const Board& board, const std::vector<Token>& tokens) {
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c); };
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::unknown) continue;
        const auto end = token.text.end();
        for (auto first = token.text.begin(); first != end;) {
            const auto last = std::find_if_not(first, end, in_name);
            const std::string_view name(first, last);
            // A capture joins two names, as in `f6xd2`.
            const std::string_view point = name.substr(0, name.find_first_of("xX", 1));
            if (board.find(point)) return std::string(point);
            first = std::find_if(last, end, in_name);
        }
    }
    return "";
}

/// A board in our notation or a FEN's, outside any remark.
bool holds_board(std::string_view text) {
    constexpr std::size_t smallest_board = 11;
    for (auto word = take_word(text); !word.empty() && !starts_remark(word);
         word = take_word(text)) {
        if (word.size() >= smallest_board && std::ranges::count(word, '/') >= 2 &&
            word.find_first_not_of("WB.O@*/") == std::string_view::npos) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool GameSoFar::expects(const Token& number) const {
    return number.is_bare_number() && to_int(number.text) == static_cast<int>(plies / 2 + 1);
}

bool continues_moves(const RecordLine& prose, const GameSoFar& game) {
    const std::vector<Token>& tokens = prose.tokens;
    const auto first = std::ranges::find_if(tokens, &Token::is_played);
    assert(first != tokens.end());  // Prose has a word.
    const Token& front = tokens.front();
    const bool has_number = front.kind == Token::Kind::move_number;
    if (has_number && !is_first_number(front.text) && game.numbered) return true;
    // The row of a table, with a word where a move should be.
    if (game.numbered && game.expects(front) && std::ranges::any_of(tokens, &Token::names_points)) {
        return true;
    }
    if (first->kind != Token::Kind::move || game.names_points) return false;
    if (prose.text.starts_with("1. ")) return true;
    const bool has_result = std::ranges::count(tokens, Token::Kind::result, &Token::kind) > 0;
    return (game.plies > 0 || game.has_start) &&
           (!first->is_bare_number() || game.awaits_move || has_result);
}

std::optional<ProseReport> report_on(const Board& board, const RecordLine& prose,
                                     const GameSoFar& game) {
    const std::string line = in_quotes(prose.text);
    const bool in_game = game.plies > 0;
    if (holds_board(prose.text)) {
        if (in_game)
            return ProseReport{line + " is taken as a remark, so its position is not read", false};
        return ProseReport{line +
                               " mixes words and a position; give the position a line of its "
                               "own, or put the whole line in braces",
                           true};
    }
    MovesInProse found = find_moves(board, prose.tokens);
    if (found.first.empty() && in_game && !game.names_points &&
        prose.tokens.front().is_bare_number()) {
        found.first = prose.tokens.front().text;
    }
    if (found.first.empty()) found.first = point_within_words(board, prose.tokens);
    if (found.first.empty()) return std::nullopt;
    // Where moves have numbers, one without, or a choice such as a4/c4, is nearly always a remark.
    const bool is_terse = found.last_run > 0 && found.words <= 2 && !game.numbered;
    const bool is_choice = game.numbered && prose.text.find('/') != std::string::npos;
    const bool is_run = (in_game ? found.longest_run : found.last_run) > 1 && !is_choice;
    if (is_run || (in_game && is_terse)) {
        return ProseReport{line +
                               " mixes words and moves; put the words in braces, or the whole "
                               "line if it is a remark",
                           true};
    }
    return ProseReport{
        fmt::format("{} is taken as a remark, so {} is not played", line, printable(found.first)),
        false};
}

}  // namespace moulin
