#pragma once

#include <algorithm>
#include <vector>

#include "db/format/chains.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {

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

/// The whole table of a solved sector. It is read from the sector's file, or, if that is derived
/// and so holds no values, computed from the tables of its successors.
template <CellType Cell>
[[nodiscard]] Table<Cell> load_table(const SectorStore& store, SweepContext& context,
                                     RankGroup& group, Sector sector, const ValueMap& convert) {
    const SectorReader reader = store.open(sector);
    if (!reader.head().derived) {
        return read_table<Cell>(store, reader, convert, context.pool, context.kernel,
                                context.threads);
    }
    if (const RecoveredTables::Entry* kept = context.recovered.find(sector)) {
        const auto decode = [&](std::uint64_t block, BlockDecoder& decoder, SymbolBlock& out) {
            if (decoder.decode(kept->blocks[block], kept->head.positions_in(block), out)) return;
            throw Error("the table of " + to_string(sector) + " does not read back from memory");
        };
        Table<Cell> table = context.new_table<Cell>(sector);
        unpack_blocks(table, store.rules().board, kept->head, convert, context.kernel,
                      context.threads, decode);
        return table;
    }
    const auto is_derived = [&](Sector each) { return store.open(each).head().derived; };
    if (chain_length(store.graph(), sector, is_derived) > max_chain_length) {
        throw overlong_chain(reader.path());
    }
    return with_cell_type(store, sector, [&]<class Own>(Own /*type*/) {
        Table<Own> own = best_moves<Own>(store, context, group, sector);
        context.landing.reset();  // The caller has no memory to spare for it.
        group.all_gather(own);
        context.recovered.keep(own, context.kernel, context.threads);
        return converted<Cell>(own, convert, context);
    });
}

}  // namespace moulin
