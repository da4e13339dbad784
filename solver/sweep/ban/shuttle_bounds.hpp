#pragma once

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// For each position, a value that its best slide into a mill is sure to reach, whatever ban the
/// slide brings: the value if on its next turn the side may not slide into any mill. A member of a
/// group fills only its own slabs.
///
/// It leaves what an OutcomeSearch can use in the context's `outcomes`.
template <CellType Cell>
[[nodiscard]] Table<Cell> bound_shuttles(const SectorStore& store, SweepContext& context,
                                         RankGroup& group, Sector sector);

}  // namespace moulin
