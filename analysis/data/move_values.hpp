#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "analysis/data/sampling.hpp"

namespace moulin {

/// The move's number in docs/data.md, which is the same on every board and under all rules.
[[nodiscard]] std::int64_t move_number(const Move& move);

struct ValuedMove {
    Move move;
    Evaluation evaluation;  ///< For the side that plays the move, counting the move itself.
};

/// A sample with the value of every move. It is held whole, so that the moves of each sector can be
/// looked up together, and so that the most moves of any position are known before the first row.
class SampleWithMoves {
public:
    /// The database must outlive it. Throws as `sample` does.
    SampleWithMoves(const Database& database, SampleOptions options);

    [[nodiscard]] std::size_t most_moves() const { return most_moves_; }

    /// Gives the rows in the order of `sample`, and their moves in the order of their numbers.
    void for_each(const std::function<void(const Position&, const Evaluation&,
                                           std::span<const ValuedMove>)>& take) const;

private:
    struct Drawn {
        Position position;
        std::size_t first_score = 0;
    };

    const Database& database_;
    std::vector<Drawn> rows_;
    std::vector<std::int16_t> scores_;  // Of the position after each move of each row.
    std::size_t most_moves_ = 0;
};

}  // namespace moulin
