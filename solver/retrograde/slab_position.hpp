#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "indexing/sector_index.hpp"

namespace moulin {

/// A position within a known slab: the mover's SplitBits, with the opponent's LaneBits above.
using SlabPosition = std::uint64_t;

[[nodiscard]] constexpr SlabPosition slab_position(SplitBits mover, LaneBits opponent) {
    return mover | SlabPosition{opponent} << 32;
}
[[nodiscard]] constexpr SplitBits mover_of(SlabPosition position) {
    return static_cast<SplitBits>(position);
}
[[nodiscard]] constexpr LaneBits opponent_of(SlabPosition position) {
    return static_cast<LaneBits>(position >> 32);
}

using Positions = std::vector<SlabPosition>;

/// One thing for losses, then one for wins: the index is whether the position is won.
template <class T>
using ByOutcome = std::array<T, 2>;

/// `bytes` has one for each position of the slab. Calls visit(SlabPosition, offset) for each
/// position whose byte is the wanted one.
template <class Visit>
void scan_slab(const SectorIndex& index, int slab, std::span<const std::uint8_t> bytes,
               std::uint8_t wanted, Visit visit) {
    const auto find = [&](std::size_t from) -> std::size_t {
        const void* found = std::memchr(bytes.data() + from, wanted, bytes.size() - from);
        return found == nullptr ? bytes.size()
                                : static_cast<const std::uint8_t*>(found) - bytes.data();
    };
    std::size_t next = find(0);
    index.for_each_row(slab, [&](const Row& row) {
        for (; next < row.offset + row.width; next = find(next + 1)) {
            const Lane lane = index.layout().lanes(row.shape)[next - row.offset];
            visit(slab_position(split_bits(row.mover, lane.mover), lane.opponent), next);
        }
    });
}

}  // namespace moulin
