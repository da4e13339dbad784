#include "solver/retrograde/retrograde.hpp"

#include <algorithm>
#include <utility>

#include "solver/retrograde/sector_state.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

/// The most quiet moves that a position can have, and one more for its exits.
int greatest_tally(const Geometry& geometry, Sector sector) {
    const int empty = count_bits(geometry.points) - sector.mover - sector.opponent;
    return 1 + std::min(sector.mover * empty, geometry.steps(sector) / 2);
}

/// The best exit counts as one more move in the tally, unless the first pass settles it. If it
/// draws it is never taken off, so the position cannot be lost. Otherwise it is a late exit.
template <class Cell>
void start_states(StateCode code, std::span<const Byte> quiet, const Cell* exits,
                  Cell lost_in_first_pass, Byte* states) {
    const Byte won = Cells<Byte>::win(1);
    for (std::size_t i = 0; i < quiet.size(); ++i) {
        const Cell exit = exits[i];
        const Byte tally = quiet[i] + (exit > lost_in_first_pass ? 1 : 0);
        const Byte unless_won = tally == 0 ? static_cast<Byte>(exit) : code.open(tally);
        states[i] = exit == Cells<Cell>::win(1) ? won : unless_won;
    }
}

}  // namespace

template <CellType Cell>
SectorState::SectorState(const Table<Cell>& exits, SweepContext& context, RankGroup& group,
                         const CycleOptions& options)
    : slabs(exits.index().slab_count()),
      context_(context),
      group_(group),
      options_(options),
      states_(context.new_table<Byte>(exits.sector())),
      code_(greatest_tally(context.geometry, exits.sector()), options.longest_coded),
      directions_(context.geometry.reach(context.geometry.move_kind(exits.sector()))),
      queues_(context.threads.count, SuccessorQueues(slabs.size())) {
    if (options.save_memory) context.pool.free_idle();  // The lists need the room.
    context.sweep_own_slabs(group, states_, [&](Sweeper<Byte>& sweeper, int number) {
        SlabState& slab = slabs[number];
        // If every successor weighs 1, the sum over a position's moves is their number.
        sweeper.fetch_constant(number, 1);
        sweeper.take_sum(states_, [&](std::uint32_t offset, std::span<const Byte> quiet) {
            Byte* const states = &states_.slab(number)[offset];
            start_states(code_, quiet, &exits.slab(number)[offset], first_pass_loss(exits), states);
            const auto count = std::bind_front(context.kernel.count_equal, states, quiet.size());
            slab.last[0].count += count(Cells<Byte>::loss(0));
            slab.next[0].count += count(Cells<Byte>::loss(1));
            slab.next[1].count += count(Cells<Byte>::win(1));
        });
        slab.counts = {{{Outcome::loss, 0}, slab.last[0].count}};
        slab.open = exits.index().size(number) - slab.just_settled();
        if (context.geometry.rules.metric == Metric::end) slab.late_exits = {exits, number};
    });
}

// One side's wins and the other's losses depend on each other, and on nothing else. Most wins take
// an odd number of plies and most losses an even one, so the weaker side's wins are found one pass
// late. Then one pass has nearly all its work in one sector, and the next in the other.
void SectorState::begin_pass(int pass, int last) {
    for (const bool won : {false, true}) {
        const Sector winner = won ? states_.sector() : mirror(states_.sector());
        const bool late = std::pair(winner.mover, winner.hand_mover) <
                          std::pair(winner.opponent, winner.hand_opponent);
        const int distance = late ? pass - 1 : pass;
        distances_[won] = distance <= last ? distance : 0;
    }
}

// A dense pass costs by the slabs that are unfinished, and a sparse one by the successors that
// were just settled. Only a sparse pass can handle a distance that overflows.
void SectorState::run_pass(SectorState& successors) {
    std::uint64_t unfinished = 0;
    for (int number = 0; number < std::ssize(slabs); ++number) {
        if (slabs[number].open > 0) unfinished += states_.index().size(number);
    }
    std::uint64_t settled = 0;
    for (const SlabState& slab : successors.slabs) settled += successors.last_settled(slab);
    const int distance = std::ranges::max(distances_);
    const bool coded = !code_.overflows(distance) && !successors.code_.overflows(distance);
    const double enough = options_.dense_share * static_cast<double>(group_.sum(unfinished));
    if (coded && static_cast<double>(group_.sum(settled)) > enough) {
        successors.share_settled();
        dense_pass(successors);
    } else {
        queue_successors(successors);
    }
    sparse_pass();  // After a dense pass, only for the late exits.
}

void SectorState::end_pass() {
    for (SlabState& slab : slabs) {
        for (const bool won : {false, true}) {
            if (distances_[won] == 0) continue;
            slab.last[won] = std::exchange(slab.next[won], {});
            const Value value{won ? Outcome::win : Outcome::loss, distances_[won]};
            if (slab.last[won].count > 0) slab.counts.push_back({value, slab.last[won].count});
        }
    }
}

void SectorState::for_busy_slabs(const std::function<std::uint64_t(int)>& work,
                                 const Threads::SlabTask& task) const {
    std::vector<int> busy;
    std::uint64_t all = 0;
    for (int number = 0; number < std::ssize(slabs); ++number) {
        const std::uint64_t some = work(number);
        if (some > 0) busy.push_back(number);
        all += some;
    }
    context_.threads.for_each(busy, all, task);
}

void SectorState::send_to(int member) {
    const auto put = [&](int slab, MessageWriter& out) {
        out.put_list(states_.slab(slab));
        out.put_list(slabs[slab].overflow).put_list(slabs[slab].counts);
    };
    const auto take = [&](int slab, MessageReader& in) {
        in.take_into(states_.slab(slab));
        in.take_list(slabs[slab].overflow).take_list(slabs[slab].counts);
    };
    group_.gather(states_.index(), put, take, member);
}

void SectorState::write(SectorStore& store) {
    int longest = 0;
    for (const SlabState& slab : slabs) {
        for (const SlabCount count : slab.counts) longest = std::max(longest, count.value.distance);
    }
    if (longest <= Cells<Byte>::max_distance) return write_as(store, states_);
    if (fits_in_turns(store.manifest(), longest)) {
        states_.unit = Unit::turns;
        return write_as(store, states_);
    }
    Table<std::uint16_t> wide = context_.new_table<std::uint16_t>(states_.sector());
    write_as(store, wide);
}

/// `table` may be that of the states themselves.
template <CellType Cell>
void SectorState::write_as(SectorStore& store, Table<Cell>& table) {
    using C = Cells<Cell>;
    const auto cell_of = [code = code_, unit = table.unit](Byte state) {
        const bool lost = state < code.open(1);
        const Byte plies = lost ? state : Cells<Byte>::top - state;
        const Byte distance = unit == Unit::turns ? (plies + 1) / 2 : plies;
        const Cell settled = lost ? C::loss(distance) : C::win(distance);
        return code.is_open(state) ? C::draw : settled;
    };
    context_.threads.for_each_slab(table.index(), [&](int number, int /*thread*/) {
        const std::span<Cell> cells = table.slab(number);
        std::ranges::transform(states_.slab(number), cells.begin(), cell_of);
        for (const auto [offset, wide] : slabs[number].overflow) {
            cells[offset] = C::of(from_plies(table.unit, Cells<std::uint16_t>::value(wide)));
        }
    });
    for (SlabState& slab : slabs) table.known_counts.push_back(std::move(slab.counts));
    mark_standing_mills(context_, table);
    write_table(store, table, context_.kernel, context_.threads);
}

bool solve_cycle(SectorStore& store, SweepContext& context, RankGroup& group,
                 const std::vector<Sector>& wanted, const CycleOptions& options) {
    const Sector first = wanted.front();
    std::vector<SectorState> cycle;  // A sector and its mirror, or one that is its own mirror.
    for (const Sector sector : {first, mirror(first)}) {
        const Unit unit = exits_fit_in_turns(store, sector) ? Unit::turns : Unit::plies;
        const auto start = [&]<class Cell>(Cell /*type*/) {
            const auto exits =
                best_moves<Cell>(store, context, group, sector, unit, MovesSwept::exits);
            cycle.emplace_back(exits, context, group, options);
        };
        const bool wide = store.rules().metric == Metric::end && unit == Unit::plies;
        wide ? start(std::uint16_t{}) : start(Byte{});
        if (first == mirror(first)) break;
    }
    if (options.save_memory) context.pool.free_idle();  // The passes' lists need the room.

    // Distances are found in ascending order, so a move limit just ends the passes.
    const int last =
        move_limit_in(store.rules(), counts_of(first)).value_or(Cells<std::uint16_t>::max_distance);
    for (int pass = 1; pass <= last + 1; ++pass) {
        for (SectorState& sector : cycle) sector.begin_pass(pass, last);
        cycle.front().run_pass(cycle.back());
        if (cycle.size() == 2) cycle.back().run_pass(cycle.front());

        std::uint64_t active_slabs = 0;
        std::uint64_t overflow_bytes = 0;
        for (SectorState& sector : cycle) {
            sector.end_pass();
            for (const SlabState& slab : sector.slabs) {
                if (slab.just_settled() > 0 || !slab.late_exits.empty()) ++active_slabs;
                overflow_bytes += slab.overflow.capacity() * sizeof(Overflow);
            }
        }
        if (overflow_bytes > options.overflow_bytes) return false;
        if (group.sum(active_slabs) == 0) break;
    }

    // The sectors go to different members, so that their files are written at the same time.
    for (int i = 0; i < std::ssize(wanted); ++i) cycle[i].send_to(i % group.size());
    for (int i = group.member(); i < std::ssize(wanted); i += group.size()) cycle[i].write(store);
    return true;
}

}  // namespace moulin
