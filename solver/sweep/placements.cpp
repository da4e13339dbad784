#include "solver/sweep/placements.hpp"

#include <utility>

#include "game/moves.hpp"
#include "solver/kernels/two_outcomes.hpp"
#include "solver/sweep/best_moves.hpp"
#include "solver/sweep/load_table.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

using Byte = std::uint8_t;

static_assert(two_outcomes::loss == Cells<Byte>::loss(1) &&
              two_outcomes::draw == Cells<Byte>::draw && two_outcomes::win == Cells<Byte>::win(1));

}  // namespace

bool has_plain_placements(const SectorStore& store, Sector sector) {
    const Rules& rules = store.rules();
    const Sector landing = after_placing(sector);
    return rules.metric == Metric::capture && store.graph().places(sector) &&
           store.graph().most_victims(sector, true) == 1 && !is_lost(after_capture(landing));
}

Table<std::uint8_t> best_placements(const SectorStore& store, SweepContext& context,
                                    RankGroup& group, Sector sector,
                                    std::optional<Table<std::uint8_t>>& last_landing) {
    const auto load = [&](Sector successor) {
        return load_table<Byte>(store, context, group, successor, [&](Value reached) {
            const Move placement{std::nullopt, Point{}};
            return value_of_move(store.rules(), counts_of(sector), placement, reached);
        });
    };
    const Sector landing = after_placing(sector);
    std::optional<Table<Byte>> captured = std::exchange(last_landing, {});
    if (!captured || captured->sector() != after_capture(landing)) {
        captured.reset();
        captured = load(after_capture(landing));
    }

    // A maximum goes by the highest bits, so `captured` may hold two outcomes as well.
    Table<Byte> both = load(landing);
    context.sweep_all_slabs<Byte>(group, both, [&](Sweeper<Byte>& sweeper, int slab) {
        if (!context.opponent_may_have_mill(landing, slab)) return;
        sweeper.fetch_own(*captured, slab);
        sweeper.take_best(both, MoveKind::remove, MoveFilter::victims,
                          [&](std::uint32_t offset, std::span<const Byte> found) {
                              context.kernel.join_outcomes(found.data(), found.size(),
                                                           &both.slab(slab)[offset]);
                          });
    });
    captured.reset();

    Table<Byte> best = context.new_table<Byte>(sector);
    context.sweep_own_slabs<Byte>(group, best, [&](Sweeper<Byte>& sweeper, int slab) {
        sweeper.fetch_replies(both, slab);
        sweeper.take_union(
            best, MoveKind::place, {two_outcomes::quiet_bits, two_outcomes::capture_bits},
            [&](std::uint32_t offset, std::span<const Byte> found) {
                context.kernel.best_outcomes(found.data(), found.size(), &best.slab(slab)[offset]);
            });
    });
    last_landing = std::move(both);
    return best;
}

bool PlacingSolver::applies(const SectorStore& store, Sector sector) {
    return store.graph().places(sector) && !store.graph().slides(sector) &&
           !store.rules().first_mill_wins &&
           (!needs_wide_cells(store, sector) || exits_fit_in_turns(store, sector));
}

Table<std::uint8_t> PlacingSolver::solve(const SectorStore& store, SweepContext& context,
                                         RankGroup& group, Sector sector) {
    const bool plain = has_plain_placements(store, sector);
    if (std::exchange(landing_is_plain_, plain) != plain) landing_.reset();
    if (plain) return best_placements(store, context, group, sector, landing_);

    const Unit unit = store.rules().metric == Metric::end ? Unit::turns : Unit::plies;
    BestMoves<Byte> moves(store.graph(), context, group, sector,
                          stored_successors<Byte>(store, context, group),
                          [unit](Value value) { return from_plies(unit, value); });
    moves.last_landing = std::exchange(landing_, {});
    moves.add_placements();
    landing_ = std::move(moves.last_landing);
    Table<Byte> table = std::move(moves).result();
    table.unit = unit;
    return table;
}

}  // namespace moulin
