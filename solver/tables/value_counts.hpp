#pragma once

#include "db/summary.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// Counts the boards and symmetry classes of each value, and finds the first of each. Unless they
/// are empty, the `known` counts spare it a visit to every cell.
template <CellType Cell>
[[nodiscard]] SectorSummary count_values(const Table<Cell>& table, Threads threads,
                                         const SlabCounts& known = {});

}  // namespace moulin
