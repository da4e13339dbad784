#pragma once

#include <set>
#include <span>
#include <vector>

#include "indexing/sector_index.hpp"
#include "solver/sweep/shuffle_cache.hpp"
#include "solver/tables/cell.hpp"

namespace moulin {

/// Calls visit(shape, keys) for the rows, of one shape at a time, in which the opponent has `fixed`
/// key stones. `keys` has every set of the mover's key stones, squeezed, with no regard to
/// symmetry.
template <class Visit>
void for_each_shape(const Layout& layout, Sector sector, int fixed, Visit visit) {
    const int free = layout.key_points() - fixed;
    for (int stones = 0; stones <= free; ++stones) {
        const Shape shape{sector.mover - stones, sector.opponent - fixed};
        if (!layout.lanes(shape).empty()) visit(shape, layout.subsets(free, stones));
    }
}

/// Where a table holds the rows that the moves of one slab lead to. That depends on no value, so a
/// cycle keeps it from pass to pass.
struct RowPlaces {
    struct Row {
        std::uint64_t start : 64 - max_key_points;
        std::uint64_t key : max_key_points;  ///< The mover's key stones, squeezed past the slab's.
    };
    /// Consecutive rows whose lanes are turned alike.
    struct Run {
        Shape shape;
        int symmetry;  ///< 0 if it leaves the lanes in place.
        std::uint32_t end;
    };

    std::vector<Row> rows;
    std::vector<Run> runs;
};

/// The rows that the moves of one slab lead to. For one thread.
///
/// Moves leave the opponent's stones in place, so they all lead into one slab's worth of
/// successors. Those are copied once into the slab's own orientation, and then stay in the cache.
/// With `swap_sides`, throughout, the other side is to move in the table that holds them.
class SuccessorRows {
public:
    SuccessorRows(const Layout& layout, const Kernel& kernel, std::size_t cell_size)
        : layout_(layout), kernel_(kernel), cell_size_(cell_size) {}

    /// The memory that it takes to fetch from these sectors or their mirrors.
    [[nodiscard]] static std::size_t working_bytes(const Layout& layout,
                                                   const std::set<Sector>& sectors,
                                                   std::size_t cell_size);

    /// The result lasts until the next call.
    [[nodiscard]] const RowPlaces& find(const SectorIndex& index, int slab, bool swap_sides);
    /// Sets `rows`, and returns the bytes that it has copied, padding included. Rows that need no
    /// turning stay among the table's `cells`.
    std::span<Byte> fetch(const Byte* cells, const RowPlaces& places, bool swap_sides,
                          ShuffleCache& shuffles);

    /// By the mover's key stones, squeezed past the slab's.
    std::vector<const Byte*> rows;

private:
    /// A row's slab, the mover's key stones there, and the symmetry that takes them there.
    struct Turned {
        Layout::Canonical slab;
        KeyBits key;
    };

    void turn_round(const SectorIndex& index, const KeyClass& slab, std::span<const KeyBits> keys);
    void add_rows(const SectorIndex& index, Shape shape, std::span<const KeyBits> keys);

    const Layout& layout_;
    const Kernel& kernel_;
    std::size_t cell_size_;
    std::vector<Turned> turned_;
    std::vector<SectorIndex::Place> places_;
    RowPlaces found_;
    AlignedBuffer<Byte> copied_;
    std::vector<RowCopy> copies_;
    std::vector<CopyRun> runs_;
};

}  // namespace moulin
