#include "solver/sweep/ban/shuttle_bounds.hpp"

#include <functional>
#include <utility>

#include "solver/sweep/ban/outcome_search.hpp"
#include "solver/sweep/best_moves.hpp"
#include "solver/sweep/load_table.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

using Bound = std::uint8_t;

/// Bounds are bytes whatever the distances, so a long one is rounded, in favour of this outcome.
template <Outcome favoured>
Value rounded_towards(Value value) {
    if (value.distance <= Cells<Bound>::max_distance) return value;
    return value.outcome == favoured ? Value{favoured, Cells<Bound>::max_distance} : Value();
}

/// A lower bound for the shuttling side's next turn, found by omitting its slides into mills.
Table<Bound> least_on_next_turn(const SectorStore& store, SweepContext& context, RankGroup& group,
                                Sector sector) {
    BestMoves<Bound> moves(store.graph(), context, group, sector,
                           stored_successors<Bound>(store, context, group),
                           rounded_towards<Outcome::loss>);
    moves.add_placements();
    moves.add_quiet_slides();
    Table<Bound> table = std::move(moves).result();
    group.all_gather(table);
    return table;
}

/// An upper bound for the other side's reply, found by ignoring any ban on that side.
Table<Bound> most_for_replies(const SectorStore& store, SweepContext& context, RankGroup& group,
                              Sector sector) {
    const Rules& rules = store.rules();
    const auto next_turn = [&](Sector next, const ValueMap& convert) {
        const Table<Bound> table = least_on_next_turn(store, context, group, next);
        constexpr auto kind = OutcomeTables::Kind::next_turn;
        // The search takes this table for exact, so no distance may have been rounded.
        if (OutcomeSearch::applies(rules, next) && !needs_wide_cells(store, next) &&
            !context.outcomes.touch(kind, next)) {
            const auto simplify =
                std::bind_front(OutcomeSearch::simplified, std::cref(rules), next);
            context.outcomes.keep(kind, converted<Bound>(table, simplify, context), context.kernel,
                                  context.threads);
        }
        return converted<Bound>(table, convert, context);
    };
    BestMoves<Bound> moves(store.graph(), context, group, sector, next_turn,
                           rounded_towards<Outcome::win>);
    moves.add_placements();
    moves.add_slides_into_mills();
    moves.add_quiet_slides();
    Table<Bound> table = std::move(moves).result();
    group.all_gather(table);
    return table;
}

}  // namespace

template <CellType Cell>
Table<Cell> bound_shuttles(const SectorStore& store, SweepContext& context, RankGroup& group,
                           Sector sector) {
    const auto replies = [&](Sector next, const ValueMap& convert) {
        Table<Cell> sure =
            converted<Cell>(most_for_replies(store, context, group, next), convert, context);
        if constexpr (sizeof(Cell) == 1) {
            if (OutcomeSearch::applies(store.rules(), next)) {
                context.outcomes.keep(OutcomeTables::Kind::sure_capture, sure, context.kernel,
                                      context.threads);
            }
        }
        return sure;
    };
    BestMoves<Cell> moves(store.graph(), context, group, sector, replies, std::identity());
    moves.add_slides_into_mills();
    return std::move(moves).result();
}

template Table<std::uint8_t> bound_shuttles(const SectorStore&, SweepContext&, RankGroup&, Sector);
template Table<std::uint16_t> bound_shuttles(const SectorStore&, SweepContext&, RankGroup&, Sector);

}  // namespace moulin
