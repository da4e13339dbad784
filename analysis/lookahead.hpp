#pragma once

#include "analysis/evaluation.hpp"

/// The steps of evaluating that the searches and the data sets share. Not for users of the library.
namespace moulin::detail {

/// The evaluation of a game that has ended with this outcome.
[[nodiscard]] Evaluation finished(Outcome outcome);

/// Evaluates a position, finished or not, from its stored value. It must be within the move limit.
[[nodiscard]] Evaluation from_lookup(const Database& database, const Position& position,
                                     Value value);

/// A move with what the database says of it, for the side that plays it and counting the move.
struct Prospect {
    Move move;
    Evaluation evaluation;  ///< With the move limit applied, but not repetition.
    Value value;            ///< With neither.
    int next_distance = 0;  ///< Of the next position. It is 0 only if that is drawn or finished.
};

/// From the value that was looked up for the position after the move.
[[nodiscard]] Prospect prospect_of(const Database& database, const Position& position,
                                   const Move& move, Value next_value);
/// Looks up several moves, whose blocks the storage can then fetch together.
[[nodiscard]] std::vector<Prospect> look_ahead(const Database& database, const Position& position,
                                               std::span<const Move> moves);

/// The positions after each legal move of each of these.
[[nodiscard]] std::vector<Position> successors_of(const Rules& rules,
                                                  std::span<const Position> positions);

/// Prefetches the blocks that hold the successors of `positions`, and those that hold `also`.
void prefetch_moves(const Database& database, std::span<const Position> positions,
                    std::span<const Position> also = {});

}  // namespace moulin::detail
