#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/data/sampling.hpp"

namespace moulin::detail {

/// Draws a sector by weight, then one of its boards.
class WeightedSectors {
public:
    void add(Sector sector, std::uint64_t weight) {
        if (weight == 0) return;
        ends_.push_back(total() + weight);
        sectors_.push_back(sector);
    }

    [[nodiscard]] std::uint64_t total() const { return ends_.empty() ? 0 : ends_.back(); }

    /// The total must be positive.
    [[nodiscard]] Position draw(const Board& board, Random& random) const {
        const auto end = std::upper_bound(ends_.begin(), ends_.end(), random.below(total()));
        return random_position(board, sectors_[end - ends_.begin()], random);
    }
    [[nodiscard]] std::vector<Position> draw(const Board& board, std::uint64_t count,
                                             Random& random) const {
        std::vector<Position> positions(count);
        for (Position& position : positions) position = draw(board, random);
        return positions;
    }

private:
    std::vector<Sector> sectors_;
    std::vector<std::uint64_t> ends_;  ///< Running sums of the weights.
};

}  // namespace moulin::detail
