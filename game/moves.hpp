#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/position.hpp"
#include "game/rules.hpp"
#include "game/value.hpp"

namespace moulin {

/// Why a game is over.
enum class Cause : std::uint8_t { two_stones, mill, blocked, full_board, move_limit, repetition };

struct Ending {
    Cause cause;
    Outcome outcome;  ///< For the side to move.
    friend constexpr bool operator==(Ending, Ending) = default;
};

/// How the game has ended, judged by the stones alone: the move limit and repetition are Game's.
[[nodiscard]] std::optional<Ending> ending_on_board(const Rules& rules, const Position& position);

/// Every whole turn, in a fixed order; none if `ending_on_board` has ended the game.
[[nodiscard]] std::vector<Move> legal_moves(const Rules& rules, const Position& position);

/// The same into a list that is cleared first, so that a loop need not allocate.
void legal_moves(const Rules& rules, const Position& position, std::vector<Move>& moves);

/// Whether a legal move completes a line of three, whether or not there is a stone to take.
[[nodiscard]] bool closes_mill(const Rules& rules, const Position& position, const Move& move);

/// Whether a legal move is a shuttle whose way back the rules ban: its `Move::bans_return`.
[[nodiscard]] bool brings_ban(const Rules& rules, const Position& position, const Move& move);

/// How many more stones a legal move must capture, besides those that it already lists.
[[nodiscard]] int captures_owed(const Rules& rules, const Position& position, const Move& begun);

/// The stones that a legal move may take next, after those that it names. None if it owes none.
[[nodiscard]] PointSet capturable(const Rules& rules, const Position& position, const Move& begun);

/// Appends each whole turn that begins with this legal move and its victims so far.
void complete_turn(const Rules& rules, const Position& position, const Move& begun,
                   std::vector<Move>& turns);

/// The ban on that side, unless a capture has broken the mill that the way back would close.
[[nodiscard]] std::optional<Ban> ban_in_force(const Board& board, const Position& position,
                                              Color color);

/// The value of a move for the side that plays it, given the value of the position it leads to.
/// It counts the move itself, and assumes no quiet plies before it.
[[nodiscard]] Value value_of_move(const Rules& rules, const Position& position, const Move& move,
                                  Value successor);

/// The empty points on which `side` could close a mill if it were to move.
[[nodiscard]] PointSet mill_threats(const Rules& rules, Side side, PointSet enemy);
/// The same for one side of a position, less those that only its banned move would close.
[[nodiscard]] PointSet mill_threats(const Rules& rules, const Position& position, Color color);

/// How many steps lead from these stones to a neighbour that is not occupied.
[[nodiscard]] int free_slides(const Board& board, PointSet stones, PointSet occupied);

/// The number of move sequences of that length.
[[nodiscard]] std::uint64_t perft(const Rules& rules, const Position& position, int depth);

}  // namespace moulin
