#include "solver/retrograde/final_values.hpp"

#include <algorithm>
#include <utility>

#include "solver/sweep/one_ply.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/tables/table_files.hpp"

namespace moulin {
namespace {

/// `table` may be the sector's own table of states.
template <class Cell>
void states_to_cells(const SectorState& sector, int slab, Table<Cell>& table) {
    using C = Cells<Cell>;
    const StateCode code = sector.code;
    const std::span<const Byte> states = sector.states.slab(slab);
    const std::span<Cell> cells = table.slab(slab);
    std::transform(states.begin(), states.end(), cells.begin(),
                   [code, unit = table.unit](Byte state) {
                       const bool lost = state < code.open(1);
                       const Byte plies = lost ? state : Cells<Byte>::top - state;
                       const Byte distance = unit == Unit::turns ? (plies + 1) / 2 : plies;
                       const Cell settled = lost ? C::loss(distance) : C::win(distance);
                       return code.is_open(state) ? C::draw : settled;
                   });
    for (const Overflow entry : sector.slabs[slab].overflow) {
        cells[entry.offset] =
            C::of(from_plies(table.unit, Cells<std::uint16_t>::value(entry.cell)));
    }
}

}  // namespace

void write_final_values(SectorStore& store, SweepContext& context, SectorState sector) {
    SlabCounts counts;
    int longest = 0;
    for (SlabState& slab : sector.slabs) {
        for (const SlabCount count : slab.counts) longest = std::max(longest, count.value.distance);
        counts.push_back(std::move(slab.counts));
    }
    if (store.rules().first_mill_wins) counts.clear();  // Standing mills will change them.
    const auto write_from = [&](auto& table) {
        context.threads.for_each_slab(
            table.index(), [&](int slab, int /*thread*/) { states_to_cells(sector, slab, table); });
        mark_standing_mills(store.rules(), table, context.threads);
        write_table(store, table, context.kernel, context.threads, {}, std::move(counts));
    };
    if (longest <= Cells<Byte>::max_distance) return write_from(sector.states);
    if (fits_in_turns(store.manifest(), longest)) {
        sector.states.unit = Unit::turns;
        return write_from(sector.states);
    }
    Table<std::uint16_t> wide = context.new_table<std::uint16_t>(sector.states.sector());
    write_from(wide);
}

}  // namespace moulin
