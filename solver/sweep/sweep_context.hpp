#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "solver/cluster/rank_group.hpp"
#include "solver/sweep/ban/outcome_tables.hpp"
#include "solver/sweep/recovered_tables.hpp"
#include "solver/sweep/sweeper.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/memory_pool.hpp"

namespace moulin {

/// What one process needs to sweep tables: the board's geometry, a kernel, threads with a Sweeper
/// each, and the tables' memory. It knows nothing of files.
class SweepContext {
public:
    template <CellType Cell>
    using SlabSweep = std::function<void(Sweeper<Cell>&, int slab)>;

    /// The rules and the layout must outlive it. `cache_bytes` is for each Sweeper.
    SweepContext(const Rules& game, const Layout& numbering, const Kernel& chosen,
                 Threads available, std::size_t cache_bytes = ample_cache_bytes);
    SweepContext(const SweepContext&) = delete;
    SweepContext& operator=(const SweepContext&) = delete;

    /// Whether the side to move slides or flies.
    [[nodiscard]] MoveKind move_kind(Sector sector) const {
        return may_fly(rules, sector.mover, sector.hand_mover) ? MoveKind::fly : MoveKind::slide;
    }

    /// False only if no board of the slab shows a mill of the side that has just moved.
    [[nodiscard]] bool opponent_may_have_mill(Sector sector, int slab) const;

    template <CellType Cell>
    [[nodiscard]] Table<Cell> new_table(Sector sector) {
        return {pool, SectorIndex(layout, sector)};
    }
    template <CellType Cell>
    [[nodiscard]] Sweeper<Cell>& sweeper(int thread) {
        return std::get<std::vector<Sweeper<Cell>>>(sweepers_)[thread];
    }

    /// Computes the slabs of a table that this member of the group owns, in parallel.
    template <CellType Cell>
    void sweep_own_slabs(const RankGroup& group, const Table<Cell>& table,
                         const SlabSweep<Cell>& sweep) {
        const std::vector<int> slabs = group.own_slabs(table.index());
        // A slab's successors must be found row by row, however few its own positions are.
        const std::uint64_t finding = (slabs.size() << layout.key_points()) / 8;
        threads.for_each(slabs, table.index().size() / group.size() + finding,
                         [&](int slab, int thread) { sweep(sweeper<Cell>(thread), slab); });
    }
    /// Computes the whole table, by that and by getting the other slabs from their owners.
    template <CellType Cell>
    void sweep_all_slabs(RankGroup& group, Table<Cell>& table, const SlabSweep<Cell>& sweep) {
        sweep_own_slabs<Cell>(group, table, sweep);
        group.all_gather(table);
    }

    const Rules& rules;
    const Layout& layout;
    const Geometry geometry;
    const Kernel kernel;
    const Threads threads;
    MemoryPool pool;
    RecoveredTables recovered;
    OutcomeTables outcomes;

private:
    std::tuple<std::vector<Sweeper<std::uint8_t>>, std::vector<Sweeper<std::uint16_t>>> sweepers_;
};

}  // namespace moulin
