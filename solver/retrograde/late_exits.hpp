#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "solver/retrograde/offsets.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// The longest loss that the first pass settles: one of a single ply, or of no turn of the winner.
template <CellType Cell>
[[nodiscard]] constexpr Cell first_pass_loss(Unit unit) {
    return Cells<Cell>::loss(unit == Unit::turns ? 0 : 1);
}

/// The positions of one slab whose best exit wins or loses in more than one ply, which happens
/// only with distances to the end. Each waits here for the pass of its exit's distance.
class LateExits {
public:
    /// The most memory, in bytes for each position of the slab, that the compact form takes.
    static constexpr int compact_bytes = 2;

    LateExits() = default;
    /// They are listed by value, at four bytes each. If `compact`, a slab whose lists would take
    /// more than `compact_bytes` keeps each position's value instead, and scans those.
    template <CellType Cell>
    LateExits(const Table<Cell>& exits, int slab, bool compact);

    /// Whether all have been taken.
    [[nodiscard]] bool empty() const { return lists_.empty(); }
    [[nodiscard]] bool has(bool wins, int distance) const {
        return lists_.contains(key(wins, distance));
    }
    [[nodiscard]] Offsets take(bool wins, int distance);

private:
    [[nodiscard]] static int key(bool wins, int distance) { return 2 * distance + (wins ? 1 : 0); }

    std::map<int, Offsets> lists_;  // By key. In the compact form each list is empty.
    // The compact form has each position's key. The bytes are apart so that memchr can scan them.
    std::vector<std::uint8_t> low_bytes_;
    std::vector<std::uint8_t> high_bytes_;
};

}  // namespace moulin
