#pragma once

#include <cstdint>
#include <vector>

#include "db/summary.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// How many of a slab's positions have a value.
struct SlabCount {
    Value value;
    std::uint32_t positions;
};
/// For each slab, by its number, the counts of its wins and losses. The rest are draws.
using SlabCounts = std::vector<std::vector<SlabCount>>;

/// Counts the boards and symmetry classes of each value, and finds the first of each. Unless they
/// are empty, the `known` counts spare it a visit to every cell.
template <CellType Cell>
[[nodiscard]] SectorSummary count_values(const Table<Cell>& table, Threads threads,
                                         const SlabCounts& known = {});

}  // namespace moulin
