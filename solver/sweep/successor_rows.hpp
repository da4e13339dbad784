#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/kernels/aligned_buffer.hpp"
#include "solver/sweep/row_places.hpp"
#include "solver/sweep/shuffle_cache.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// The rows that the moves of one slab lead to. For one thread.
///
/// Moves leave the opponent's stones in place, so they all lead into one slab's worth of
/// successors. Those are copied once into the slab's own orientation, and then stay in the cache.
template <CellType Cell>
class SuccessorRows {
public:
    SuccessorRows(const Layout& layout, const Kernel& kernel) : layout_(layout), kernel_(kernel) {}

    /// The memory that it takes to fetch from this sector or its mirror.
    [[nodiscard]] static std::size_t working_bytes(const Layout& layout, Sector sector);

    /// With `swap_sides`, the other side is to move in `table`. Returns the cells that it has
    /// copied, padding included. Rows that need no turning stay in the table.
    std::span<Cell> fetch(const Table<Cell>& table, int slab, const RowPlaces& places,
                          bool swap_sides, ShuffleCache& shuffles);
    /// Gives every successor this cell.
    void fill(const KeyClass& slab, Cell cell);

    /// By the mover's key stones, squeezed past the slab's.
    [[nodiscard]] const std::uint8_t* const* rows() const { return rows_.data(); }

private:
    const Layout& layout_;
    Kernel kernel_;
    std::vector<const std::uint8_t*> rows_;
    AlignedBuffer<Cell> cells_;
    std::vector<RowCopy> copies_;
    std::vector<CopyRun> runs_;
};

}  // namespace moulin
