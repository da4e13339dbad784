#pragma once

#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// Whether a move in this sector can bring a ban, in a game that then goes on.
[[nodiscard]] bool has_shuttles(const SectorGraph& graph, Sector sector);

/// Makes the exits of such a sector exact. They were valued as if shuttles brought no ban, which is
/// a bound from above. Sweeps find one from below, and only a position that has a shuttle and whose
/// bounds differ needs a search.
template <CellType Cell>
void apply_bans(const SectorStore& store, SweepContext& context, RankGroup& group,
                Table<Cell>& exits);

}  // namespace moulin
