#include "solver/sweep/ban/shuttle_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <optional>
#include <utility>

#include "db/search/ban_search.hpp"
#include "solver/sweep/ban/outcome_search.hpp"
#include "solver/sweep/ban/shuttle_bounds.hpp"
#include "solver/sweep/load_table.hpp"

namespace moulin {
namespace {

/// One search takes about as long as bounding so many positions.
constexpr std::uint64_t search_cost = 200;

/// The points to which a side could shuttle, if they were empty.
SplitBits shuttle_targets(const Geometry& geometry, MoveKind kind, SplitBits stones) {
    const SplitBits in_mills = geometry.in_mills(stones);
    if (in_mills == 0) return 0;
    SplitBits targets = 0;
    for (const SplitBits mill : geometry.mills()) {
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
        const KeyBits key = context.layout.classes()[slab].key;
        const MoveKind kind = context.move_kind(most.sector());
        constexpr Cell worst = Cells<Cell>::loss(1);
        constexpr SplitBits unknown = ~SplitBits{0};
        std::array<SplitBits, 1 << max_lane_points> targets{};  // By the mover's lane stones.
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
            const std::span<const Lane> lanes = context.layout.lanes(row.shape);
            for (const auto at : std::span(differing).first(count))
                targets[lanes[at].mover] = unknown;
            for (const auto at : std::span(differing).first(count)) {
                const SplitBits mover = split_bits(row.mover, lanes[at].mover);
                const SplitBits opponent = split_bits(key, lanes[at].opponent);
                SplitBits& open = targets[lanes[at].mover];
                if (open == unknown) open = shuttle_targets(context.geometry, kind, mover);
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
        context.threads.for_each(sample, most.index().size() / stride,
                                 [&](int slab, int /*thread*/) {
                                     std::uint64_t found = 0;
                                     for_each(slab, [&](auto... /*where*/) { ++found; });
                                     searches += found;
                                 });
        return searches * stride * search_cost;
    }
};

/// The sector after the mover has taken `won` stones and lost `lost`, with the same side to move.
Sector after_exchange(Sector sector, int won, int lost) {
    return {sector.mover - lost, sector.opponent - won, 0, 0};
}

/// Loads the outcomes of the sectors that the mover reaches by up to so many captures, and the
/// other side by half as many. The nearest come last, so that they are the last to be dropped.
void load_outcomes(const SectorStore& store, SweepContext& context, Sector sector, int captures) {
    constexpr auto kind = OutcomeTables::Kind::stored;
    const auto load = [&](Sector next) {
        if (!store.graph().contains(next) || context.outcomes.touch(kind, next)) return;
        const auto simplify =
            std::bind_front(OutcomeSearch::simplified, std::cref(store.rules()), next);
        RankGroup alone;
        context.outcomes.keep(kind, load_table<std::uint8_t>(store, context, alone, next, simplify),
                              context.kernel, context.threads);
    };
    for (int won = captures; won > 0; --won) {
        for (int lost = std::min(won, captures / 2); lost >= 0; --lost) {
            const Sector left = after_exchange(sector, won, lost);
            load(mirror(left));
            if (won < captures) load(left);
        }
    }
}

/// Bounds the mover's next shuttles too, unless the outcomes of that are still at hand.
void bound_later_shuttles(const SectorStore& store, SweepContext& context, Sector sector) {
    for (const auto& [won, lost] : {std::pair(2, 1), {2, 0}, {1, 1}, {1, 0}}) {
        const Sector next = after_exchange(sector, won, lost);
        if (!store.graph().contains(next) || !has_shuttles(store.graph(), next) ||
            context.outcomes.touch(OutcomeTables::Kind::sure_capture,
                                   after_capture(mirror(next)))) {
            continue;
        }
        RankGroup alone;
        static_cast<void>(bound_shuttles<std::uint8_t>(store, context, alone, next));
    }
}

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
    const std::vector<int> slabs = group.own_slabs(exits.index());
    const Database& database = store.lookups();
    OpenPositions<Cell> open{context, exits};
    // A side that is far behind has so few good shuttles that bounds would not pay.
    if (group.sum(open.work(slabs)) > size / 2) {
        open.least = bound_shuttles<Cell>(store, context, group, sector);
    }
    const std::uint64_t work = open.work(slabs);
    const bool by_outcomes = OutcomeSearch::applies(store.rules(), sector);
    // On a crowded board many positions need a search, and shuttles follow each other for longer.
    const bool crowded = work > 4 * size;
    if (by_outcomes && crowded) bound_later_shuttles(store, context, sector);
    if (by_outcomes && work > size / 16) load_outcomes(store, context, sector, crowded ? 4 : 3);

    const Layout& layout = context.layout;
    std::vector<OutcomeSearch> searches(context.threads.count,
                                        {database, layout, context.geometry, context.outcomes});
    context.threads.for_each(slabs, size + work, [&](int slab, int thread) {
        OutcomeSearch& fast = searches[thread];
        BanSearch general(store.manifest(),
                          [&](const Position& position) { return database.lookup(position); });
        open.for_each(slab, [&](SplitBits mover, SplitBits opponent, std::uint32_t at, Cell sure) {
            Cell& exit = exits.slab(slab)[at];
            const Value least = C::value(sure);
            const Value most = C::value(exit);
            if (by_outcomes) {
                exit = C::of({fast.best_capture(mover, opponent, least.outcome, most.outcome), 1});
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
