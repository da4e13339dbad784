#include "solver/sweep/one_ply.hpp"

#include <bitset>
#include <cassert>

#include "solver/sweep/ban/shuttle_search.hpp"
#include "solver/sweep/best_moves.hpp"

namespace moulin {

template <CellType Cell>
Table<Cell> best_moves(const SectorStore& store, SweepContext& context, RankGroup& group,
                       Sector sector, Unit unit, MovesSwept swept) {
    BestMoves<Cell> moves{store, context, group, sector, unit};
    if constexpr (sizeof(Cell) == 1) {
        add_narrow_placements(moves);
    } else {
        context.landing.reset();
        moves.add_placements();
    }
    moves.last_landing.reset();
    moves.add_slides_into_mills();
    if (has_shuttles(store.graph(), sector)) {
        assert(unit == Unit::plies);
        apply_bans(store, context, group, moves.best.value());
    }
    if (swept == MovesSwept::exits) return moves.take_result();
    moves.add_quiet_slides();
    Table<Cell> table = moves.take_result();
    mark_standing_mills(context, table);
    return table;
}

template <CellType Cell>
void mark_standing_mills(const SweepContext& context, Table<Cell>& table) {
    if (!context.geometry.rules.first_mill_wins) return;
    table.known_counts.clear();
    using LaneSets = std::bitset<1U << max_lane_points>;
    std::vector<std::pair<KeyBits, LaneSets>> mills;  // With the lane stones that complete each.
    for (const SplitBits mill : context.geometry.mills) {
        LaneSets& sets = mills.emplace_back(key_part(mill), LaneSets()).second;
        for (unsigned lanes = 0; lanes < sets.size(); ++lanes) {
            sets[lanes] = (lane_part(mill) & ~lanes) == 0;
        }
    }
    const auto lanes_with_mill = [&](KeyBits key) {
        LaneSets found;
        for (const auto& [needed, sets] : mills) {
            if ((needed & ~key) == 0) found |= sets;
        }
        return found;
    };
    context.threads.for_each_slab(table.index(), [&](int slab, int /*thread*/) {
        const LaneSets lost = lanes_with_mill(context.geometry.layout.classes()[slab].key);
        table.index().for_each_row(slab, [&](const Row& row) {
            const LaneSets won = lanes_with_mill(row.mover);
            Cell* cell = &table.slab(slab)[row.offset];
            for (const Lane lane : row.lanes) {
                if (won[lane.mover]) *cell = Cells<Cell>::win(0);
                if (lost[lane.opponent]) *cell = Cells<Cell>::loss(0);
                ++cell;
            }
        });
    });
}

template Table<Byte> best_moves(const SectorStore&, SweepContext&, RankGroup&, Sector, Unit,
                                MovesSwept);
template Table<std::uint16_t> best_moves(const SectorStore&, SweepContext&, RankGroup&, Sector,
                                         Unit, MovesSwept);
template void mark_standing_mills(const SweepContext&, Table<Byte>&);
template void mark_standing_mills(const SweepContext&, Table<std::uint16_t>&);

}  // namespace moulin
