#include "tools/engines/uci_dialect.hpp"

#include <algorithm>
#include <span>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

/// Sanmill gives White the first move after the placing, whoever placed last. So a game in which
/// White is the last to place is told with the colours swapped, which changes no move.
Position with_black_placing_last(Position start) {
    if (start.mover.in_hand + start.opponent.in_hand == 0) return start;
    start.to_move = start.mover.in_hand > start.opponent.in_hand ? Color::black : Color::white;
    return start;
}

/// In Sanmill no side flies with stones in hand.
bool flies_while_placing(const Board& board, const Position& position, const Move& move) {
    return move.from && position.mover.in_hand > 0 &&
           !board.neighbours(*move.from).contains(move.to);
}

/// Whether the move closes more mills than the opponent has stones on the board, and the game goes
/// on. Sanmill then waits for a capture that nobody can make.
bool runs_out_of_victims(const Rules& rules, const Position& position, const Move& move) {
    const Position next = after(position, move);
    return rules.captures == Captures::each_mill && next.mover.stones.empty() &&
           rules.board.mills_at(move.to, next.opponent.stones) > move.victims().size();
}

/// Sanmill stops reading a game at a move that it cannot follow. So it is told the game from the
/// position after the last one. Returns the number of plies to leave out.
std::size_t plies_to_leave_out(const Game& game) {
    for (std::size_t plies = game.moves().size(); plies > 0; --plies) {
        const Position& position = game.positions()[plies - 1];
        const Move& move = game.moves()[plies - 1];
        if (flies_while_placing(game.rules().board, position, move) ||
            runs_out_of_victims(game.rules(), position, move)) {
            return plies;
        }
    }
    return 0;
}

/// A turn as UCI actions, the move and then each capture, each after a blank.
std::string actions_of(const Board& board, const Move& move) {
    std::string actions = ' ' + next_action(board, {}, move);
    move.for_each_victim([&](Point victim) { actions += " x" + board.name(victim); });
    return actions;
}

}  // namespace

std::string take_until(std::string_view& text, std::string_view keyword) {
    std::string words;
    for (auto word = take_word(text); !word.empty() && to_lower(word) != keyword;
         word = take_word(text)) {
        if (!words.empty()) words += ' ';
        words += word;
    }
    return words;
}

std::vector<RuleSetting> uci_settings(const Rules& rules) {
    std::vector<RuleSetting> settings = rule_settings(rules);
    std::ranges::find(settings, stones_option, &RuleSetting::name)->value =
        std::max(stones_of(rules, Color::white), stones_of(rules, Color::black));
    return settings;
}

std::string next_action(const Board& board, const Setup& setup, const Move& turn) {
    const std::string rest = to_string(board, setup, turn);
    return rest.substr(0, rest.find('x', 1));
}

std::string fen_argument(const Board& board, const Setup& setup) {
    return has_fen(board) ? to_fen(board, setup) : to_string(board, setup);
}

std::string position_command(const Game& game, const std::optional<Move>& pending) {
    const Board& board = game.rules().board;
    const std::size_t first = plies_to_leave_out(game);
    const std::span<const Move> turns = std::span(game.moves()).subspan(first);
    const Position start = with_black_placing_last(game.positions()[first]);
    std::string command = handicap(game.rules()) == 0 && start == start_position(game.rules())
                              ? "position startpos"
                              : "position fen " + fen_argument(board, {start, std::nullopt});

    if (pending || !turns.empty()) command += " moves";
    for (const Move& turn : turns) command += actions_of(board, turn);
    if (pending) command += actions_of(board, *pending);
    return command;
}

}  // namespace moulin::tools
