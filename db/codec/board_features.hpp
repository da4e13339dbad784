#pragma once

#include <algorithm>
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

    BoardFeatures(const Board& board, const Layout& layout)
        : steps_(max_points, [&](int bit) {
              const PointSet point = layout.join(1U << bit);
              return point.empty() ? 0 : layout.split(board.neighbours(*point.begin()));
          }) {
        list_directions(board, layout);
        for (int mover = 0; mover <= max_lane_points; ++mover) {
            for (int opponent = 0; opponent <= max_lane_points; ++opponent) {
                for (const Lane lane : layout.lanes({mover, opponent})) {
                    near_lanes_[mover][opponent].push_back(find_near_lanes(layout, lane));
                }
            }
        }
    }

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

    void list_directions(const Board& board, const Layout& layout) {
        for (std::size_t direction = 0;; ++direction) {
            std::array<std::uint64_t, max_points> partners{};
            std::array<SplitBits, max_points> feeders{};
            for (const Point point : board.points()) {
                if (direction >= board.mills_through(point).size()) continue;
                const PointSet mill = board.mills_through(point)[direction];
                const SplitBits served = layout.split(PointSet(point));
                const SplitBits others = layout.split(mill.without(point));
                const SplitBits higher = others & (others - 1);
                for_each_bit(others - higher, [&](int bit) { partners[bit] |= served; });
                for_each_bit(higher,
                             [&](int bit) { partners[bit] |= std::uint64_t{served} << 32; });
                for_each_bit(layout.split(board.neighbours(point) - mill),
                             [&](int bit) { feeders[bit] |= served; });
            }
            if (partners == decltype(partners){}) return;
            directions_.push_back({{max_points, [&](int bit) { return partners[bit]; }},
                                   {max_points, [&](int bit) { return feeders[bit]; }}});
        }
    }

    [[nodiscard]] NearLanes find_near_lanes(const Layout& layout, Lane lane) const {
        // Slides come before jumps, and then later lanes before earlier ones.
        constexpr int slide_merit = 1024;
        std::array<int, 4> merits{-1, -1, -1, -1};
        const unsigned empty = ~(lane.mover | lane.opponent);
        for (const bool mover : {true, false}) {
            int& best = merits[mover ? 0 : 2];
            int& second = merits[mover ? 1 : 3];
            for_each_bit(unsigned{mover ? lane.mover : lane.opponent}, [&](int from) {
                const LaneBits steps = lane_part(steps_(1U << (max_key_points + from)));
                for_each_bit(empty & ((1U << from) - 1), [&](int to) {
                    Lane other = lane;
                    (mover ? other.mover : other.opponent) ^= 1U << from | 1U << to;
                    const int merit = layout.lane_rank(other) + (steps >> to & 1) * slide_merit;
                    second = std::max(second, std::min(best, merit));
                    best = std::max(best, merit);
                });
            });
        }
        NearLanes near_lanes{};
        std::transform(merits.begin(), merits.end(), near_lanes.begin(),
                       [](int merit) { return merit < 0 ? max_row_width : merit % slide_merit; });
        return near_lanes;
    }

    BitMap<SplitBits> steps_;
    std::vector<Direction> directions_;
    ByShape<std::vector<NearLanes>> near_lanes_;
};

}  // namespace moulin
