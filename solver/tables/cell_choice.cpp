#include "solver/tables/cell_choice.hpp"

#include <algorithm>

namespace moulin {

bool needs_wide_cells(const SectorStore& store, Sector sector) {
    const Rules& rules = store.rules();
    const bool short_limit =
        rules.move_limit && *rules.move_limit <= Cells<std::uint8_t>::max_distance;
    return rules.metric == Metric::end || (store.graph().slides(sector) && !short_limit);
}

bool fits_in_turns(const Manifest& manifest, int longest) {
    // Turns can stand for plies only if every win takes an odd number. Where the first mill wins, a
    // board that shows one is won in zero.
    return manifest.rules.metric == Metric::end && manifest.distances &&
           !manifest.rules.first_mill_wins && longest <= 2 * Cells<std::uint8_t>::max_distance;
}

bool exits_fit_in_turns(const SectorStore& store, Sector sector) {
    if (!fits_in_turns(store.manifest(), 0)) return false;
    // After a shuttle a game may last longer than from any position that a file holds.
    if (store.rules().shuttle == Shuttle::banned && store.graph().slides(sector)) return false;
    int longest = 0;
    for (const Sector successor : store.graph().successors(sector)) {
        if (successor == mirror(sector) && store.graph().slides(successor)) continue;
        for (const ValueCount& count : store.open(successor).head().by_symbol()) {
            longest = std::max(longest, count.value.distance);
        }
    }
    return fits_in_turns(store.manifest(), longest + 1);
}

}  // namespace moulin
