#include "solver/sweep/shuttle_bounds.hpp"

#include <utility>

#include "solver/sweep/best_moves.hpp"
#include "solver/sweep/load_table.hpp"

namespace moulin {
namespace {

using Bound = std::uint8_t;

/// Bounds are bytes whatever the distances, so a long one is rounded, in favour of this outcome.
template <Outcome favoured>
Value rounded_towards(Value value) {
    if (value.distance <= Cells<Bound>::max_distance) return value;
    return value.outcome == favoured ? Value{favoured, Cells<Bound>::max_distance} : Value();
}

/// The shuttling side is to move, and does without its slides into mills.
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

/// The other side replies. A ban of its own could only make that worse for it.
Table<Bound> most_for_replies(const SectorStore& store, SweepContext& context, RankGroup& group,
                              Sector sector) {
    const auto next_turn = [&](Sector next, const ValueMap& convert) {
        return converted<Bound>(least_on_next_turn(store, context, group, next), convert, context);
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

bool has_shuttles(const SectorGraph& graph, Sector sector) {
    return graph.rules().shuttle == Shuttle::banned && graph.slides(sector) &&
           graph.most_victims(sector, false) > 0 && !is_lost(after_capture(mirror(sector)));
}

template <CellType Cell>
Table<Cell> least_after_shuttles(const SectorStore& store, SweepContext& context, RankGroup& group,
                                 Sector sector) {
    const auto replies = [&](Sector next, const ValueMap& convert) {
        return converted<Cell>(most_for_replies(store, context, group, next), convert, context);
    };
    BestMoves<Cell> moves(store.graph(), context, group, sector, replies, std::identity());
    moves.add_slides_into_mills();
    return std::move(moves).result();
}

template Table<std::uint8_t> least_after_shuttles(const SectorStore&, SweepContext&, RankGroup&,
                                                  Sector);
template Table<std::uint16_t> least_after_shuttles(const SectorStore&, SweepContext&, RankGroup&,
                                                   Sector);

}  // namespace moulin
