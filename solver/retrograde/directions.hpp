#pragma once

#include "solver/sweep/geometry.hpp"

namespace moulin {

/// Lists the steps that stones can take to empty points. Direction k leads from each point to its
/// kth neighbour, and one loop handles two directions for all stones at once. A loop for each stone
/// would be so short that mispredicting its end would take most of the time.
class Directions {
public:
    explicit Directions(Geometry::Reach left) {
        while (left != Geometry::Reach{}) {
            Pair& pair = pairs_.emplace_back();
            std::array<std::uint64_t, max_points> starts{};  // By the end.
            for (int bit = 0; bit < 64; ++bit) {
                if (bit % 32 >= max_points || left[bit % 32] == 0) continue;
                pair.ends[bit] = std::countr_zero(left[bit % 32]);
                left[bit % 32] &= left[bit % 32] - 1;
                starts[pair.ends[bit]] |= std::uint64_t{1} << bit;
            }
            pair.free = {max_points, [&](int to) { return starts[to]; }};
        }
    }

    /// Calls visit(from, to), each the number of a bit.
    template <class Visit>
    void for_each_step(SplitBits stones, SplitBits empty, Visit visit) const {
        for (const Pair& pair : pairs_) {
            for_each_bit(pair.free(empty) & (stones | std::uint64_t{stones} << 32),
                         [&](int bit) { visit(bit % 32, pair.ends[bit]); });
        }
    }

private:
    /// Two neighbours of each point: one in each half of a word.
    struct Pair {
        BitMap<std::uint64_t> free;  ///< From the empty points to those that can step to one.
        std::array<std::uint8_t, 64> ends{};
    };
    std::vector<Pair> pairs_;
};

}  // namespace moulin
