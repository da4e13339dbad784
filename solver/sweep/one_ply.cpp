#include "solver/sweep/one_ply.hpp"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <utility>
#include <vector>

#include "solver/sweep/ban/shuttle_search.hpp"
#include "solver/sweep/best_moves.hpp"
#include "solver/sweep/load_table.hpp"
#include "solver/sweep/placements.hpp"

namespace moulin {
namespace {

template <CellType Cell>
BestMoves<Cell> with_exits(const SectorStore& store, SweepContext& context, RankGroup& group,
                           Sector sector, Unit unit) {
    BestMoves<Cell> moves(store.graph(), context, group, sector,
                          stored_successors<Cell>(store, context, group),
                          [unit](Value value) { return from_plies(unit, value); });
    if constexpr (sizeof(Cell) == 1) {
        if (has_plain_placements(store, sector)) {
            moves.best = PlacingSolver().best_placements(store, context, group, sector);
        }
    }
    if (!moves.best) moves.add_placements();
    moves.last_landing.reset();
    moves.add_slides_into_mills();
    if (has_shuttles(store.graph(), sector)) {
        assert(unit == Unit::plies);
        apply_bans(store, context, group, moves.best.value());
    }
    return moves;
}

}  // namespace

template <CellType Cell>
std::optional<Table<Cell>> best_exits(const SectorStore& store, SweepContext& context,
                                      RankGroup& group, Sector sector, Unit unit) {
    std::optional<Table<Cell>> table = with_exits<Cell>(store, context, group, sector, unit).best;
    if (table) table->unit = unit;
    return table;
}

template <CellType Cell>
Table<Cell> best_moves(const SectorStore& store, SweepContext& context, RankGroup& group,
                       Sector sector, Unit unit) {
    BestMoves<Cell> moves = with_exits<Cell>(store, context, group, sector, unit);
    moves.add_quiet_slides();
    Table<Cell> table = std::move(moves).result();
    table.unit = unit;
    mark_standing_mills(store.rules(), table, context.threads);
    return table;
}

template <CellType Cell>
void mark_standing_mills(const Rules& rules, Table<Cell>& table, Threads threads) {
    if (!rules.first_mill_wins) return;
    const Layout& layout = table.index().layout();
    using LaneSets = std::bitset<1U << max_lane_points>;
    std::vector<std::pair<KeyBits, LaneSets>> mills;  // With the lane stones that complete each.
    for (const PointSet mill : rules.board.mills()) {
        const SplitBits points = layout.split(mill);
        LaneSets& sets = mills.emplace_back(key_part(points), LaneSets()).second;
        for (unsigned lanes = 0; lanes < sets.size(); ++lanes) {
            sets[lanes] = (lane_part(points) & ~lanes) == 0;
        }
    }
    const auto lanes_with_mill = [&](KeyBits key) {
        LaneSets found;
        for (const auto& [needed, sets] : mills) {
            if ((needed & ~key) == 0) found |= sets;
        }
        return found;
    };
    threads.for_each_slab(table.index(), [&](int slab, int /*thread*/) {
        const LaneSets lost = lanes_with_mill(layout.classes()[slab].key);
        table.index().for_each_row(slab, [&](const Row& row) {
            const LaneSets won = lanes_with_mill(row.mover);
            Cell* cell = &table.slab(slab)[row.offset];
            for (const Lane lane : layout.lanes(row.shape)) {
                if (won[lane.mover]) *cell = Cells<Cell>::win(0);
                if (lost[lane.opponent]) *cell = Cells<Cell>::loss(0);
                ++cell;
            }
        });
    });
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define MOULIN_INSTANTIATE(Cell)                                                                  \
    template std::optional<Table<Cell>> best_exits(const SectorStore&, SweepContext&, RankGroup&, \
                                                   Sector, Unit);                                 \
    template Table<Cell> best_moves(const SectorStore&, SweepContext&, RankGroup&, Sector, Unit); \
    template void mark_standing_mills(const Rules&, Table<Cell>&, Threads);
// NOLINTEND(bugprone-macro-parentheses)
MOULIN_INSTANTIATE(std::uint8_t)
MOULIN_INSTANTIATE(std::uint16_t)

}  // namespace moulin
