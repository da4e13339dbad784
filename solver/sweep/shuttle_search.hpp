#pragma once

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// Makes `exits`, which were valued as if shuttles brought no ban, exact. Only a position that has
/// a shuttle, and whose exit is better than its cell in `least`, needs a search.
template <CellType Cell>
void search_shuttles(const SectorStore& store, const SweepContext& context, const RankGroup& group,
                     const Table<Cell>& least, Table<Cell>& exits);

}  // namespace moulin
