#include "solver/retrograde/retrograde.hpp"

#include <algorithm>
#include <utility>

#include "solver/retrograde/dense_pass.hpp"
#include "solver/retrograde/exchange.hpp"
#include "solver/retrograde/final_values.hpp"
#include "solver/retrograde/initial_state.hpp"
#include "solver/retrograde/sparse_pass.hpp"

namespace moulin {
namespace {

/// The sum of measure(slab) over this rank's slabs.
template <class Measure>
std::uint64_t sum_over_slabs(const Cycle& cycle, Measure measure) {
    std::uint64_t sum = 0;
    for (const SectorState& sector : cycle) {
        for (const int number : sector.own_slabs) sum += measure(sector.slabs[number]);
    }
    return sum;
}

/// Whether another pass could settle anything.
bool can_go_on(const Cycle& cycle, RankGroup& group) {
    const auto is_active = [](const SlabState& slab) {
        return total(slab.last) > 0 || total(slab.next) > 0 || !slab.late_exits.empty();
    };
    return group.sum(sum_over_slabs(cycle, is_active)) > 0;
}

/// A dense pass costs by the slabs that are unfinished, and a sparse one by the successors that
/// were just settled. Only a sparse pass can handle a distance that overflows.
bool prefers_dense(const SectorState& sector, const SectorState& successors, double dense_share,
                   RankGroup& group) {
    const int distance = std::ranges::max(sector.distances);
    if (sector.code.overflows(distance) || successors.code.overflows(distance)) return false;
    std::uint64_t own = 0;
    for (const int number : sector.own_slabs) {
        if (sector.slabs[number].open > 0) own += sector.states.index().size(number);
    }
    const auto unfinished = static_cast<double>(group.sum(own));
    const auto settled = static_cast<double>(group.sum(successors.last_settled()));
    return settled > dense_share * unfinished;
}

/// Says what a pass is to settle, up to the `last` distance.
///
/// One side's wins and the other's losses depend on each other, and on nothing else. Most wins take
/// an odd number of plies and most losses an even one, so the weaker side's wins are found one pass
/// late. Then one pass has nearly all its work in one sector, and the next in the other.
void set_distances(Cycle& cycle, int pass, int last) {
    for (SectorState& state : cycle) {
        const Sector sector = state.states.sector();
        for (const bool won : {false, true}) {
            const Sector winner = won ? sector : mirror(sector);
            const bool late = std::pair(winner.mover, winner.hand_mover) <
                              std::pair(winner.opponent, winner.hand_opponent);
            const int distance = late ? pass - 1 : pass;
            state.distances[won] = distance <= last ? distance : 0;
        }
    }
}

/// A position is won if a move leads to one that was lost in the last pass, and lost once all its
/// moves lead to won ones.
void run_pass(SweepContext& context, RankGroup& group, Cycle& cycle, const CycleOptions& options) {
    for (SectorState& sector : cycle) {
        const SectorState& successors = mirror_in(cycle, sector);
        sector.dense = prefers_dense(sector, successors, options.dense_share, group);
        if (!sector.dense) queue_successors(sector, successors, context.threads);
    }
    exchange_successors(group, cycle, context.kernel);
    for (SectorState& sector : cycle) {
        if (sector.dense)
            dense_pass(context, sector, mirror_in(cycle, sector), options.save_memory);
        sparse_pass(context, sector);  // After a dense pass, only for the late exits.
    }
    for (SectorState& sector : cycle) {
        for (const bool won : {false, true}) {
            if (sector.distances[won] == 0) continue;
            for (const int number : sector.own_slabs) {
                SlabState& slab = sector.slabs[number];
                slab.last[won] = std::exchange(slab.next[won], {});
                if (slab.last[won].count == 0) continue;
                const Value value{won ? Outcome::win : Outcome::loss, sector.distances[won]};
                slab.counts.push_back({value, slab.last[won].count});
            }
        }
    }
}

std::uint64_t overflow_bytes(const SlabState& slab) {
    return slab.overflow.capacity() * sizeof(Overflow);
}

}  // namespace

void solve_cycle(SectorStore& store, SweepContext& context, RankGroup& group,
                 const std::vector<Sector>& wanted, const CycleOptions& options) {
    const Sector first = wanted.front();
    Cycle cycle;
    cycle.push_back(initial_state(store, context, group, first, options));
    if (mirror(first) != first) {
        cycle.push_back(initial_state(store, context, group, mirror(first), options));
    }
    if (options.save_memory) context.pool.free_idle();  // The passes' lists need the room.

    // Distances are found in ascending order, so a move limit just ends the passes.
    const int last =
        move_limit_in(store.rules(), counts_of(first)).value_or(Cells<std::uint16_t>::max_distance);
    for (int pass = 1; pass <= last + 1 && can_go_on(cycle, group); ++pass) {
        set_distances(cycle, pass, last);
        run_pass(context, group, cycle, options);
        if (sum_over_slabs(cycle, overflow_bytes) > options.overflow_bytes) {
            throw OverflowListsFull();
        }
    }

    if (wanted.size() < cycle.size()) cycle.pop_back();
    collect_sectors(group, cycle);
    for (SectorState& sector : cycle) write_final_values(store, context, std::move(sector));
}

std::uint64_t cycle_overhead(const Layout& layout, int threads) {
    const std::size_t a_slab = sizeof(SlabState) + threads * sizeof(SuccessorQueues::value_type);
    return 2 * layout.classes().size() * a_slab;
}

}  // namespace moulin
