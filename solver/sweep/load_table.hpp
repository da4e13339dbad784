#pragma once

#include <algorithm>
#include <vector>

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/table_files.hpp"

namespace moulin {

/// The whole table of a solved sector. It is read from the sector's file, or, if that is derived
/// and so holds no values, computed from the tables of its successors.
template <CellType Cell>
[[nodiscard]] Table<Cell> load_table(const SectorStore& store, SweepContext& context,
                                     RankGroup& group, Sector sector, const ValueMap& convert);

/// `load_table` as the `Successors` of a sweep.
template <CellType Cell>
[[nodiscard]] auto stored_successors(const SectorStore& store, SweepContext& context,
                                     RankGroup& group) {
    return [&](Sector sector, const ValueMap& convert) {
        return load_table<Cell>(store, context, group, sector, convert);
    };
}

/// A whole table with each value converted.
template <CellType Cell, CellType Own>
[[nodiscard]] Table<Cell> converted(const Table<Own>& own, const ValueMap& convert,
                                    SweepContext& context) {
    std::vector<Cell> cell_of(Cells<Own>::top + 1);
    for (std::size_t cell = 0; cell < cell_of.size(); ++cell) {
        cell_of[cell] = Cells<Cell>::of(convert(Cells<Own>::value(static_cast<Own>(cell))));
    }
    Table<Cell> table = context.new_table<Cell>(own.sector());
    context.threads.for_each_slab(table.index(), [&](int slab, int /*thread*/) {
        std::ranges::transform(own.slab(slab), table.slab(slab).begin(),
                               [cells = cell_of.data()](Own cell) { return cells[cell]; });
    });
    return table;
}

}  // namespace moulin
