#include "solver/retrograde/initial_state.hpp"

#include <algorithm>
#include <optional>

#include "solver/sweep/one_ply.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

/// The most quiet moves that a position can have, and one more for its exits.
int greatest_tally(const SweepContext& context, Sector sector) {
    const int empty = context.rules.board.size() - sector.mover - sector.opponent;
    const int flights = sector.mover * empty;
    const bool flies = context.move_kind(sector) == MoveKind::fly;
    return 1 + (flies ? flights : std::min(flights, context.geometry.edges()));
}

/// The best exit counts as one more move in the tally, unless the first pass settles it. If it
/// draws it is never taken off, so the position cannot be lost. Otherwise it is a late exit.
template <class Cell>
void start_states(StateCode code, std::span<const Byte> quiet_moves, const Cell* exits,
                  Cell lost_in_first_pass, Byte* states) {
    const Byte won = Cells<Byte>::win(1);
    for (std::size_t i = 0; i < quiet_moves.size(); ++i) {
        const Cell exit = exits[i];
        const Byte tally = quiet_moves[i] + (exit > lost_in_first_pass ? 1 : 0);
        const Byte unless_won = tally == 0 ? static_cast<Byte>(exit) : code.open(tally);
        states[i] = exit == Cells<Cell>::win(1) ? won : unless_won;
    }
}

template <class Cell>
SectorState state_from_exits(const std::optional<Table<Cell>>& exits, SweepContext& context,
                             const RankGroup& group, Sector sector, const CycleOptions& options) {
    SectorState state{context.new_table<Byte>(sector),
                      StateCode(greatest_tally(context, sector), options.longest_coded)};
    const SectorIndex& index = state.states.index();
    state.own_slabs = group.own_slabs(index);
    state.slabs.resize(index.slab_count());
    state.queues.resize(context.threads.count);
    for (SuccessorQueues& queues : state.queues) queues.resize(state.slabs.size());
    if (options.save_memory) context.pool.free_idle();  // The lists need the room.

    const Cell first_loss = first_pass_loss<Cell>(exits ? exits->unit : Unit::plies);
    context.sweep_own_slabs<Byte>(group, state.states, [&](Sweeper<Byte>& sweeper, int number) {
        SlabState& slab = state.slabs[number];
        std::vector<Cell> no_exits;
        const auto start = [&](std::uint32_t offset, std::span<const Byte> quiet_moves) {
            if (!exits) no_exits.resize(quiet_moves.size());
            const std::span<Byte> states =
                state.states.slab(number).subspan(offset, quiet_moves.size());
            start_states(state.code, quiet_moves,
                         exits ? exits->slab(number).data() + offset : no_exits.data(), first_loss,
                         states.data());
            const auto count = [&](Byte wanted) {
                return context.kernel.count_equal(states.data(), states.size(), wanted);
            };
            slab.last[0].count += count(Cells<Byte>::loss(0));
            slab.next[0].count += count(Cells<Byte>::loss(1));
            slab.next[1].count += count(Cells<Byte>::win(1));
        };
        // If every successor weighs 1, the sum over a position's moves is their number.
        sweeper.fetch_constant(number, 1);
        sweeper.take_sum(state.states, context.move_kind(sector), MoveFilter::quiet, start);
        slab.counts = {{{Outcome::loss, 0}, slab.last[0].count}};
        slab.open = index.size(number) - total(slab.last) - total(slab.next);
        if (exits && context.rules.metric == Metric::end) {
            slab.late_exits = LateExits(*exits, number, options.save_memory);
        }
    });
    return state;
}

}  // namespace

SectorState initial_state(const SectorStore& store, SweepContext& context, RankGroup& group,
                          Sector sector, const CycleOptions& options) {
    const auto start_with = [&]<class Cell>(Cell /*type*/, Unit unit) {
        return state_from_exits(best_exits<Cell>(store, context, group, sector, unit), context,
                                group, sector, options);
    };
    if (exits_fit_in_turns(store, sector)) return start_with(Byte{}, Unit::turns);
    return store.rules().metric == Metric::end ? start_with(std::uint16_t{}, Unit::plies)
                                               : start_with(Byte{}, Unit::plies);
}

}  // namespace moulin
