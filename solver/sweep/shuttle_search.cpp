#include "solver/sweep/shuttle_search.hpp"

#include <algorithm>
#include <array>

namespace moulin {
namespace {

/// Searching a slab's few open positions takes about as long as sweeping it so many times.
constexpr std::uint64_t search_cost = 16;

/// The points to which a side could shuttle, if they were empty.
SplitBits shuttle_targets(const Geometry& geometry, MoveKind kind, SplitBits stones) {
    const SplitBits in_mills = geometry.in_mills(stones);
    if (in_mills == 0) return 0;
    SplitBits targets = 0;
    for (const SplitBits mill : geometry.mills()) {
        const SplitBits gap = mill & ~stones;
        if (!std::has_single_bit(gap)) continue;
        if ((geometry.reach(kind)[std::countr_zero(gap)] & in_mills & ~mill) != 0) targets |= gap;
    }
    return targets;
}

}  // namespace

template <CellType Cell>
void search_shuttles(const SectorStore& store, const SweepContext& context, const RankGroup& group,
                     const Table<Cell>& least, Table<Cell>& exits) {
    const Database& database = store.lookups();
    const Layout& layout = context.layout;
    const SectorIndex& index = exits.index();
    const Sector sector = exits.sector();
    const MoveKind kind = context.move_kind(sector);
    const auto search_slab = [&](int slab, int /*thread*/) {
        BanSearch search(store.manifest(),
                         [&](const Position& position) { return database.lookup(position); });
        const KeyBits key = layout.classes()[slab].key;
        index.for_each_row(slab, [&](const Row& row) {
            Cell* const most = &exits.slab(slab)[row.offset];
            const Cell* const sure = &least.slab(slab)[row.offset];
            if (std::equal(most, most + row.width, sure)) return;
            constexpr SplitBits unknown = ~SplitBits{0};
            std::array<SplitBits, 1 << max_lane_points> targets;  // By the mover's lane stones.
            targets.fill(unknown);
            const std::span<const Lane> lanes = layout.lanes(row.shape);
            for (std::size_t at = 0; at < lanes.size(); ++at) {
                if (most[at] == sure[at]) continue;
                const SplitBits mover = split_bits(row.mover, lanes[at].mover);
                const SplitBits opponent = split_bits(key, lanes[at].opponent);
                SplitBits& open = targets[lanes[at].mover];
                if (open == unknown) open = shuttle_targets(context.geometry, kind, mover);
                if ((open & ~opponent) == 0) continue;
                const Position position{{layout.join(mover), sector.hand_mover},
                                        {layout.join(opponent), sector.hand_opponent}};
                most[at] = Cells<Cell>::of(search.best_exit(position, Cells<Cell>::value(sure[at]),
                                                            Cells<Cell>::value(most[at])));
            }
        });
    };
    context.threads.for_each(group.own_slabs(index), index.size() * search_cost, search_slab);
}

template void search_shuttles(const SectorStore&, const SweepContext&, const RankGroup&,
                              const Table<std::uint8_t>&, Table<std::uint8_t>&);
template void search_shuttles(const SectorStore&, const SweepContext&, const RankGroup&,
                              const Table<std::uint16_t>&, Table<std::uint16_t>&);

}  // namespace moulin
