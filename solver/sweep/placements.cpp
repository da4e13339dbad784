#include "solver/sweep/placements.hpp"

#include <algorithm>
#include <utility>

#include "game/moves.hpp"
#include "solver/kernels/two_outcomes.hpp"
#include "solver/sweep/best_moves.hpp"
#include "solver/sweep/load_table.hpp"
#include "solver/sweep/winning_rows.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

static_assert(two_outcomes::loss == Cells<Byte>::loss(1) &&
              two_outcomes::draw == Cells<Byte>::draw && two_outcomes::win == Cells<Byte>::win(1));

/// Adds to each cell of one slab of `both` the outcome of the best capture.
void join_captures(const SweepContext& context, Sweeper<Byte>& sweeper, const Table<Byte>& captured,
                   Table<Byte>& both, int slab) {
    const KeyClass& key_class = context.layout.classes()[slab];
    Byte* const cells = both.slab(slab).data();
    // A maximum goes by the highest bits, so `captured` may hold two outcomes as well.
    sweeper.fetch_own(captured, slab);
    WinningRows winning(sweeper, context.layout.key_points() - count_bits(key_class.key),
                        two_outcomes::quiet_win);
    sweeper.skip_rows([&](KeyBits key, std::uint32_t offset, std::uint32_t width) {
        if (!winning.pays(width)) return false;
        // The key stones that are in no mill, whatever the lanes hold.
        const SplitBits stones = split_bits(key_class.free.spread(key), 0xFF);
        const KeyBits loose = key_part(stones & ~context.geometry.in_mills(stones));
        if (!winning.wins(key, key_class.free.squeeze(loose), width)) return false;
        for (Byte& cell : std::span(cells + offset, width)) {
            cell = (cell & two_outcomes::quiet_bits) | two_outcomes::capture_bits;
        }
        return true;
    });
    sweeper.take_best(both, MoveKind::remove, MoveFilter::victims,
                      [&](std::uint32_t offset, std::span<const Byte> found) {
                          context.kernel.join_outcomes(found.data(), found.size(), cells + offset);
                      });
}

void place_stones(const SweepContext& context, Sweeper<Byte>& sweeper, const Table<Byte>& both,
                  Table<Byte>& best, int slab) {
    const int free_points =
        context.layout.key_points() - count_bits(context.layout.classes()[slab].key);
    Byte* const cells = best.slab(slab).data();
    sweeper.fetch_replies(both, slab);
    WinningRows winning(sweeper, free_points, two_outcomes::both_wins);
    sweeper.skip_rows([&](KeyBits key, std::uint32_t offset, std::uint32_t width) {
        const KeyBits empty = ~key % (1U << free_points);
        if (!winning.pays(width) || !winning.wins(key, empty, width)) return false;
        std::fill_n(cells + offset, width, two_outcomes::win);
        return true;
    });
    sweeper.take_union(best, MoveKind::place,
                       {two_outcomes::quiet_bits, two_outcomes::capture_bits},
                       [&](std::uint32_t offset, std::span<const Byte> found) {
                           context.kernel.best_outcomes(found.data(), found.size(), cells + offset);
                       });
}

}  // namespace

bool has_plain_placements(const SectorStore& store, Sector sector) {
    const Rules& rules = store.rules();
    const Sector landing = after_placing(sector);
    return rules.metric == Metric::capture && store.graph().places(sector) &&
           store.graph().most_victims(sector, true) == 1 && !is_lost(after_capture(landing));
}

Table<std::uint8_t> PlacingSolver::in_one_sweep(const SectorStore& store, SweepContext& context,
                                                RankGroup& group, Sector sector) {
    const auto load = [&](Sector successor) {
        return load_table<Byte>(store, context, group, successor, [&](Value reached) {
            const Move placement{std::nullopt, Point{}};
            return value_of_move(store.rules(), counts_of(sector), placement, reached);
        });
    };
    const Sector landing = after_placing(sector);
    std::optional<Table<Byte>> captured = std::exchange(landing_, {});
    if (!captured || captured->sector() != after_capture(landing)) {
        captured.reset();
        captured = load(after_capture(landing));
    }

    Table<Byte> both = load(landing);
    context.sweep_all_slabs<Byte>(group, both, [&](Sweeper<Byte>& sweeper, int slab) {
        if (!context.opponent_may_have_mill(landing, slab)) return;
        join_captures(context, sweeper, *captured, both, slab);
    });
    captured.reset();

    Table<Byte> best = context.new_table<Byte>(sector);
    counts.resize(best.index().slab_count());
    context.sweep_own_slabs<Byte>(group, best, [&](Sweeper<Byte>& sweeper, int slab) {
        place_stones(context, sweeper, both, best, slab);
        const std::span<const Byte> cells = best.slab(slab);  // They are still in the cache.
        for (const Value value : {Value{Outcome::loss, 1}, Value{Outcome::win, 1}}) {
            counts[slab].push_back({value, context.kernel.count_equal(cells.data(), cells.size(),
                                                                      Cells<Byte>::of(value))});
        }
    });
    landing_ = std::move(both);
    return best;
}

bool PlacingSolver::applies(const SectorStore& store, Sector sector) {
    return store.graph().places(sector) && !store.graph().slides(sector) &&
           !store.rules().first_mill_wins &&
           (!needs_wide_cells(store, sector) || exits_fit_in_turns(store, sector));
}

Table<std::uint8_t> PlacingSolver::best_placements(const SectorStore& store, SweepContext& context,
                                                   RankGroup& group, Sector sector) {
    const bool plain = has_plain_placements(store, sector);
    if (std::exchange(landing_is_plain_, plain) != plain) landing_.reset();
    counts.clear();
    if (plain) return in_one_sweep(store, context, group, sector);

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
