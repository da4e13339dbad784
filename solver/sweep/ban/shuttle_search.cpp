#include "solver/sweep/ban/shuttle_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "db/search/ban_search.hpp"
#include "solver/sweep/ban/outcome_search.hpp"
#include "solver/sweep/best_moves.hpp"

namespace moulin {
namespace {

/// One search takes about as long as bounding so many positions.
constexpr std::uint64_t search_cost = 200;

/// The points to which a side could shuttle, if they were empty.
SplitBits shuttle_targets(const Geometry& geometry, MoveKind kind, SplitBits stones) {
    const SplitBits in_mills = geometry.in_mills(stones);
    if (in_mills == 0) return 0;
    SplitBits targets = 0;
    for (const SplitBits mill : geometry.mills) {
        const SplitBits gap = mill & ~stones;
        if (gap == 0 || (gap & (gap - 1)) != 0) continue;
        if ((geometry.reach(kind)[std::countr_zero(gap)] & in_mills & ~mill) != 0) targets |= gap;
    }
    return targets;
}

/// The positions of a sector that need a search.
template <class Cell>
struct OpenPositions {
    const SweepContext& context;
    const Table<Cell>& most;
    std::optional<Table<Cell>> least{};  ///< Until it is known, any exit may be the worst.

    /// Calls visit(mover, opponent, offset, the least that its exit can be).
    template <class Visit>
    void for_each(int slab, Visit visit) const {
        const MoveKind kind = context.geometry.move_kind(most.sector());
        constexpr Cell worst = Cells<Cell>::loss(1);
        // By the mover's lane stones: all its stones when those were last seen, and their targets.
        std::array<std::pair<SplitBits, SplitBits>, 1 << max_lane_points> targets{};
        std::array<std::uint16_t, max_row_width> differing{};
        most.index().for_each_row(slab, [&](const Row& row) {
            const Cell* const hoped = &most.slab(slab)[row.offset];
            const Cell* const sure = least ? &least->slab(slab)[row.offset] : nullptr;
            if (sure != nullptr && std::equal(hoped, hoped + row.width, sure)) return;
            const auto least_at = [&](std::uint32_t at) { return sure ? sure[at] : worst; };
            std::size_t count = 0;
            for (std::uint32_t at = 0; at < row.width; ++at) {  // With no branch to mispredict.
                differing[count] = static_cast<std::uint16_t>(at);
                count += hoped[at] > least_at(at) ? 1 : 0;
            }
            for (const auto at : std::span(differing).first(count)) {
                const SplitBits mover = split_bits(row.mover, row.lanes[at].mover);
                const SplitBits opponent = split_bits(row.opponent, row.lanes[at].opponent);
                auto& [seen, open] = targets[lane_part(mover)];
                if (seen != mover) open = shuttle_targets(context.geometry, kind, mover);
                seen = mover;
                if ((open & ~opponent) != 0) visit(mover, opponent, row.offset + at, least_at(at));
            }
        });
    }

    /// The cost of searching them, in positions bounded, as a sample of the slabs suggests.
    [[nodiscard]] std::uint64_t work(const std::vector<int>& slabs) const {
        const std::size_t stride = 1 + slabs.size() / 128;
        std::vector<int> sample;
        for (std::size_t i = stride / 2; i < slabs.size(); i += stride) sample.push_back(slabs[i]);
        std::atomic<std::uint64_t> searches = 0;
        const auto count = [&](int slab, int /*thread*/) {
            std::uint64_t found = 0;
            for_each(slab, [&](auto... /*where*/) { ++found; });
            searches += found;
        };
        context.threads.for_each(sample, most.index().size() / stride, count);
        return searches * stride * search_cost;
    }
};

/// Bounds the value of a shuttle by three plies of sweeps. It leaves what an OutcomeSearch can use
/// in the context's `outcomes`.
struct ShuttleBounds {
    const SectorStore& store;
    SweepContext& context;
    RankGroup& group;

    /// For each position, a value that its best slide into a mill is sure to reach, whatever ban
    /// the slide brings: the value if on its next turn the side may not slide into any mill. A
    /// member of a group fills only its own slabs.
    template <CellType Cell>
    Table<Cell> least_for_mills(Sector sector) {
        BestMoves<Cell> moves{store, context, group, sector};
        moves.successors = [&](Sector next, const ValueMap& convert) {
            Table<Cell> sure = converted<Cell>(most_for_replies(next), convert, context);
            if constexpr (sizeof(Cell) == 1) {
                if (OutcomeSearch::applies(store.rules(), next)) {
                    context.outcomes.keep(OutcomeTables::sure_capture, sure);
                }
            }
            return sure;
        };
        moves.add_slides_into_mills();
        return moves.take_result();
    }

    /// Bounds the mover's next shuttles too, unless the outcomes of that are still at hand.
    void bound_later_shuttles(Sector sector) {
        for (const auto& [won, lost] : {std::pair(2, 1), {2, 0}, {1, 1}, {1, 0}}) {
            const Sector next{sector.mover - lost, sector.opponent - won};
            if (store.graph().contains(next) && has_shuttles(store.graph(), next) &&
                !context.outcomes.touch(OutcomeTables::sure_capture, after_capture(mirror(next)))) {
                least_for_mills<Byte>(next);
            }
        }
    }

    /// Loads the outcomes of the sectors that the mover reaches by up to so many captures, and the
    /// other side by half as many. The nearest come last, so that they are the last to be dropped.
    void load_outcomes(Sector sector, int captures) {
        const auto load = [&](Sector next) {
            constexpr auto kind = OutcomeTables::stored;
            if (!store.graph().contains(next) || context.outcomes.touch(kind, next)) return;
            const ValueMap simplify = OutcomeSearch::simplifier(store.rules(), next);
            context.outcomes.keep(kind, load_table<Byte>(store, context, group, next, simplify));
        };
        for (int won = captures; won > 0; --won) {
            for (int lost = std::min(won, captures / 2); lost >= 0; --lost) {
                const Sector left{sector.mover - lost, sector.opponent - won};
                load(mirror(left));
                if (won < captures) load(left);
            }
        }
    }

private:
    /// Bounds are bytes whatever the distances, so a long one is rounded in favour of one outcome.
    template <Outcome favoured>
    static Value rounded(Value value) {
        if (value.distance <= Cells<Byte>::max_distance) return value;
        return value.outcome == favoured ? Value{favoured, Cells<Byte>::max_distance} : Value();
    }

    /// An upper bound for the other side's reply, found by ignoring any ban on that side.
    Table<Byte> most_for_replies(Sector sector) {
        BestMoves<Byte> moves{store, context, group, sector, Unit::plies, rounded<Outcome::win>};
        moves.successors = [&](Sector next, const ValueMap& convert) {
            return converted<Byte>(least_on_next_turn(next), convert, context);
        };
        moves.add_placements();
        moves.add_slides_into_mills();
        moves.add_quiet_slides();
        Table<Byte> table = moves.take_result();
        group.all_gather(table);
        return table;
    }

    /// A lower bound for the shuttling side's next turn, found by omitting its slides into mills.
    Table<Byte> least_on_next_turn(Sector sector) {
        BestMoves<Byte> moves{store, context, group, sector, Unit::plies, rounded<Outcome::loss>};
        moves.add_placements();
        moves.add_quiet_slides();
        Table<Byte> table = moves.take_result();
        group.all_gather(table);
        // The search takes this table for exact, so no distance may have been rounded.
        if (OutcomeSearch::applies(store.rules(), sector) && !needs_wide_cells(store, sector) &&
            !context.outcomes.touch(OutcomeTables::next_turn, sector)) {
            const ValueMap simplify = OutcomeSearch::simplifier(store.rules(), sector);
            context.outcomes.keep(OutcomeTables::next_turn,
                                  converted<Byte>(table, simplify, context));
        }
        return table;
    }
};

}  // namespace

bool has_shuttles(const SectorGraph& graph, Sector sector) {
    return graph.rules().shuttle == Shuttle::banned && graph.slides(sector) &&
           graph.most_victims(sector, false) > 0 && !is_lost(after_capture(mirror(sector)));
}

template <CellType Cell>
void apply_bans(const SectorStore& store, SweepContext& context, RankGroup& group,
                Table<Cell>& exits) {
    using C = Cells<Cell>;
    const Sector sector = exits.sector();
    const std::uint64_t size = exits.index().size();
    const std::vector<int> slabs = group.slabs_of(group.member(), exits.index());
    const Database& database = store.lookups();
    OpenPositions<Cell> open{context, exits};
    // A side that is far behind has so few good shuttles that bounds would not pay.
    if (group.sum(open.work(slabs)) > size / 2) {
        open.least = ShuttleBounds{store, context, group}.least_for_mills<Cell>(sector);
    }
    const std::uint64_t work = open.work(slabs);
    const bool by_outcomes = OutcomeSearch::applies(store.rules(), sector);
    // On a crowded board many positions need a search, and shuttles follow each other for longer.
    const bool crowded = work > 4 * size;
    RankGroup alone;  // Members need not agree on what is worth keeping.
    ShuttleBounds own{store, context, alone};
    if (by_outcomes && crowded) own.bound_later_shuttles(sector);
    if (by_outcomes && work > size / 16) own.load_outcomes(sector, crowded ? 4 : 3);

    const Layout& layout = context.geometry.layout;
    std::vector<OutcomeSearch> fast(context.threads.count, {database, context});
    context.threads.for_each(slabs, size + work, [&](int slab, int thread) {
        BanSearch general(database);
        open.for_each(slab, [&](SplitBits mover, SplitBits opponent, std::uint32_t at, Cell sure) {
            Cell& exit = exits.slab(slab)[at];
            const Value least = C::value(sure);
            const Value most = C::value(exit);
            if (by_outcomes) {
                exit = C::of({fast[thread].best_capture(mover, opponent, least, most), 1});
                return;
            }
            const Position position{{layout.join(mover), sector.hand_mover},
                                    {layout.join(opponent), sector.hand_opponent}};
            exit = C::of(general.best_exit(position, least, most));
        });
    });
}

template void apply_bans(const SectorStore&, SweepContext&, RankGroup&, Table<std::uint8_t>&);
template void apply_bans(const SectorStore&, SweepContext&, RankGroup&, Table<std::uint16_t>&);

}  // namespace moulin
