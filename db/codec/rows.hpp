#pragma once

#include <algorithm>
#include <cstdint>

#include "indexing/sector_index.hpp"

namespace moulin {

/// The part of a row that lies within some run of positions.
struct RowPart {
    KeyBits mover;
    KeyBits opponent;
    Shape shape;
    int first_lane;
    int end_lane;
    bool follows;  ///< Whether the part before it has the same slab and shape.
};

/// Calls visit(RowPart) for the rows that hold `count` positions from `first` on, in order.
template <class Visit>
void for_each_row_part(const SectorIndex& index, std::uint64_t first, std::size_t count,
                       Visit visit) {
    const Layout& layout = index.layout();
    for (const std::uint64_t end = first + count; first < end;) {
        const Position position = index.position(first);
        const SplitBits mover = layout.split(position.mover.stones);
        const SplitBits opponent = layout.split(position.opponent.stones);
        const KeyClass& slab = layout.classes()[layout.canonical(key_part(opponent)).key_class];
        const Shape shape{count_bits(lane_part(mover)), count_bits(lane_part(opponent))};
        const auto width = static_cast<int>(layout.lanes(shape).size());
        const auto keys = layout.rows(slab, count_bits(key_part(mover)));

        int lane = layout.lane_rank({lane_part(mover), lane_part(opponent)});
        bool follows = false;
        auto key = std::lower_bound(keys.begin(), keys.end(), slab.free.squeeze(key_part(mover)));
        for (; key != keys.end() && first < end; ++key) {
            const auto lanes = static_cast<int>(std::min<std::uint64_t>(width - lane, end - first));
            visit(RowPart{slab.free.spread(*key), slab.key, shape, lane, lane + lanes, follows});
            first += lanes;
            lane = 0;
            follows = true;
        }
    }
}

}  // namespace moulin
