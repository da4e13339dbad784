#pragma once

#include <span>
#include <vector>

#include "analysis/evaluation.hpp"

/// The steps that evaluating, rating and the search for traps share. Not for users of the library.
namespace moulin::detail {

/// Whether the value that was looked up is that of a game already won or lost.
[[nodiscard]] inline bool is_final(const Database& database, const Position& position,
                                   Value value) {
    // A values-only database says 0 for every distance.
    return value.outcome != Outcome::draw && value.distance == 0 &&
           (database.has_distances() || ending_on_board(database.rules(), position));
}

/// The evaluation of a game that has ended with this outcome.
[[nodiscard]] inline Evaluation finished(Outcome outcome) {
    return {outcome, outcome == Outcome::draw ? std::nullopt : std::optional(0), std::nullopt};
}

/// A move with what the database says of it, before any rule of drawing is applied.
struct Prospect {
    Move move;
    Value value;       ///< For the side that plays it, counting the move itself.
    Value next_value;  ///< Of the next position. Only a finished game has distance 0.
};

/// From the position after the move, and the value that was looked up for it.
[[nodiscard]] Prospect prospect_of(const Database& database, const Move& move, const Position& next,
                                   Value next_value);
[[nodiscard]] Prospect look_ahead(const Database& database, const Position& position,
                                  const Move& move);
/// The same for several moves, whose blocks the storage can then fetch together.
[[nodiscard]] std::vector<Prospect> look_ahead(const Database& database, const Position& position,
                                               std::span<const Move> moves);

/// The positions after each legal move.
[[nodiscard]] std::vector<Position> successors_of(const Rules& rules, const Position& position);

/// Prefetches the blocks that hold the successors of `positions`, and those that hold `also`.
void prefetch_moves(const Database& database, std::span<const Position> positions,
                    std::span<const Position> also = {});

/// Whether the move limit would draw the game before this win or loss is reached.
[[nodiscard]] inline bool beyond_limit(const Rules& rules, const Position& position, Value value) {
    const std::optional<int> limit = move_limit_in(rules, position);
    return value.outcome != Outcome::draw && limit &&
           value.distance > *limit - position.quiet_plies;
}

/// Applies the move limit to the stored value of an unfinished position, or of one of its moves.
[[nodiscard]] Evaluation judge(const Database& database, const Position& position, Value value);

/// Evaluates a position, finished or not, from its stored value. It must be within the move limit.
[[nodiscard]] Evaluation from_lookup(const Database& database, const Position& position,
                                     Value value);

}  // namespace moulin::detail
