#pragma once

#include <tuple>
#include <vector>

#include "solver/cluster/rank_group.hpp"
#include "solver/sweep/ban/outcome_tables.hpp"
#include "solver/sweep/recovered_tables.hpp"
#include "solver/sweep/sweeper.hpp"

namespace moulin {

/// What one process needs to sweep tables: the board's geometry, a kernel, threads with a Sweeper
/// each, and the tables' memory. It knows nothing of files.
class SweepContext {
public:
    /// The rules and the layout must outlive it. `cache_bytes` is for each Sweeper.
    SweepContext(const Rules& rules, const Layout& layout, const Kernel& chosen, Threads available,
                 std::size_t cache_bytes = ample_cache_bytes)
        : geometry(rules, layout),
          kernel(chosen),
          threads(available),
          narrow_(threads.count, {geometry, kernel, cache_bytes}),
          wide_(threads.count, {geometry, kernel, cache_bytes}) {}
    SweepContext(const SweepContext&) = delete;
    SweepContext& operator=(const SweepContext&) = delete;

    template <CellType Cell>
    [[nodiscard]] Table<Cell> new_table(Sector sector) {
        return {pool, SectorIndex(geometry.layout, sector)};
    }
    template <CellType Cell>
    [[nodiscard]] Sweeper<Cell>& sweeper(int thread) {
        return std::get<sizeof(Cell) - 1>(std::tie(narrow_, wide_))[thread];
    }

    /// Calls sweep(sweeper, slab), in parallel, for the table's slabs that this member owns.
    template <CellType Cell, class Sweep>
    void sweep_own_slabs(const RankGroup& group, const Table<Cell>& table, Sweep sweep) {
        const std::vector<int> slabs = group.slabs_of(group.member(), table.index());
        // A slab's successors must be found row by row, however few its own positions are.
        const std::uint64_t finding = (slabs.size() << geometry.layout.key_points()) / 8;
        threads.for_each(slabs, table.index().size() / group.size() + finding,
                         [&](int slab, int thread) { sweep(sweeper<Cell>(thread), slab); });
    }

    const Geometry geometry;
    const Kernel kernel;
    const Threads threads;
    MemoryPool pool;
    RecoveredTables recovered;
    OutcomeTables outcomes{kernel, threads};
    /// The `BestMoves::last_landing` of the last sector, which the next in the plan mostly needs.
    std::optional<Table<Byte>> landing;
    bool landing_has_two_outcomes = false;

private:
    std::vector<Sweeper<Byte>> narrow_;
    std::vector<Sweeper<std::uint16_t>> wide_;
};

}  // namespace moulin
