#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "game/board.hpp"
#include "indexing/layout.hpp"

namespace moulin {

/// What the model knows of a board, in the layout's numbering of its points.
class BoardFeatures {
public:
    /// Where one side's stones can act, if the point is empty.
    struct Reach {
        SplitBits steps;  ///< Next to a stone.
        SplitBits mills;  ///< A stone that comes here closes a mill.
    };

    /// Earlier lanes of a row that differ from one lane by the place of a single stone: two for the
    /// mover's stones, then two for the opponent's. `max_row_width` stands for none.
    using NearLanes = std::array<std::uint16_t, 4>;

    BoardFeatures(const Board& board, const Layout& layout);

    /// If the side `slides`, a mill also needs a stone next to the point and outside the mill.
    [[nodiscard]] Reach reach(SplitBits stones, bool slides) const {
        SplitBits mills = 0;
        for (const Direction& direction : directions_) {
            const std::uint64_t partners = direction.partners(stones);
            mills |= partners & partners >> 32 & (slides ? direction.feeders(stones) : ~0U);
        }
        return {steps_(stones), mills};
    }

    /// By lane.
    [[nodiscard]] std::span<const NearLanes> near_lanes(Shape shape) const {
        return near_lanes_[shape.mover][shape.opponent];
    }

private:
    /// One mill through each point, so that all points are tested at once. Both maps take stones to
    /// the points that they serve.
    struct Direction {
        BitMap<std::uint64_t> partners;  // The mill's two other points, one in each half.
        BitMap<SplitBits> feeders;       // The point's neighbours outside the mill.
    };

    void list_directions(const Board& board, const Layout& layout);
    [[nodiscard]] NearLanes find_near_lanes(const Layout& layout, Lane lane) const;

    BitMap<SplitBits> steps_;
    std::vector<Direction> directions_;
    std::array<std::array<std::vector<NearLanes>, max_lane_points + 1>, max_lane_points + 1>
        near_lanes_;
};

}  // namespace moulin
