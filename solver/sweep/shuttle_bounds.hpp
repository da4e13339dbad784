#pragma once

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// Whether a move in this sector can bring a ban, in a game that then goes on.
[[nodiscard]] bool has_shuttles(const SectorGraph& graph, Sector sector);

/// For each position of such a sector, a value that its best slide into a mill is sure to reach,
/// whatever ban the slide brings. It is the value if on its next turn the side may not slide into
/// any mill. A member of a group fills only its own slabs.
template <CellType Cell>
[[nodiscard]] Table<Cell> least_after_shuttles(const SectorStore& store, SweepContext& context,
                                               RankGroup& group, Sector sector);

}  // namespace moulin
