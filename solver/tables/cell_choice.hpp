#pragma once

#include <algorithm>

#include "solver/tables/cell.hpp"
#include "solver/tables/sector_store.hpp"

/// Which size of cell, and which Unit, a sector's table needs. One byte is twice as fast as two.
namespace moulin {

/// Whether the sector's distances, in plies, may be too long for cells of one byte.
[[nodiscard]] inline bool needs_wide_cells(const SectorStore& store, Sector sector) {
    const Rules& rules = store.rules();
    const bool short_limit = rules.move_limit && *rules.move_limit <= Cells<Byte>::max_distance;
    return rules.metric == Metric::end || (store.graph().slides(sector) && !short_limit);
}

/// Calls visit(Cell{}) with the type of cell that can hold all of the sector's values in plies.
template <class Visit>
auto with_cell_type(const SectorStore& store, Sector sector, Visit visit) {
    return needs_wide_cells(store, sector) ? visit(std::uint16_t{}) : visit(Byte{});
}

/// Whether cells of one byte that count turns can hold every distance up to `longest` plies.
[[nodiscard]] inline bool fits_in_turns(const Manifest& manifest, int longest) {
    // Turns can stand for plies only if every win takes an odd number. Where the first mill wins, a
    // board that shows one is won in zero.
    return manifest.rules.metric == Metric::end && manifest.distances &&
           !manifest.rules.first_mill_wins && longest <= 2 * Cells<Byte>::max_distance;
}

/// The same for the values of a sector's exits, judged by the heads of the files they lead to.
[[nodiscard]] inline bool exits_fit_in_turns(const SectorStore& store, Sector sector) {
    if (!fits_in_turns(store.manifest(), 0)) return false;
    // After a shuttle a game may last longer than from any position that a file holds.
    if (store.rules().shuttle == Shuttle::banned && store.graph().slides(sector)) return false;
    int longest = 0;
    for (const Sector successor : store.graph().successors(sector)) {
        if (successor == mirror(sector) && store.graph().slides(successor)) continue;
        for (const Value value : store.open(successor).head().values()) {
            longest = std::max(longest, value.distance);
        }
    }
    return fits_in_turns(store.manifest(), longest + 1);
}

}  // namespace moulin
