#include "solver/sweep/load_table.hpp"

#include <utility>

#include "db/format/chains.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {

template <CellType Cell>
Table<Cell> load_table(const SectorStore& store, SweepContext& context, RankGroup& group,
                       Sector sector, const ValueMap& convert) {
    const SectorReader reader = store.open(sector);
    if (!reader.head().derived) {
        return read_table<Cell>(store, reader, convert, context.pool, context.kernel,
                                context.threads);
    }

    if (auto kept = context.recovered.find<Cell>(store, sector, convert, context.pool,
                                                 context.kernel, context.threads)) {
        return std::move(*kept);
    }
    const auto is_derived = [&](Sector each) { return store.open(each).head().derived; };
    if (chain_length(store.graph(), sector, is_derived) > max_chain_length) {
        throw overlong_chain(reader.path());
    }
    return with_cell_type(store, sector, [&]<class Own>(Own /*type*/) {
        Table<Own> own = best_moves<Own>(store, context, group, sector);
        group.all_gather(own);
        context.recovered.keep(own, context.kernel, context.threads);
        return converted<Cell>(own, convert, context);
    });
}

template Table<std::uint8_t> load_table(const SectorStore&, SweepContext&, RankGroup&, Sector,
                                        const ValueMap&);
template Table<std::uint16_t> load_table(const SectorStore&, SweepContext&, RankGroup&, Sector,
                                         const ValueMap&);

}  // namespace moulin
