#pragma once

#include "solver/retrograde/sector_state.hpp"
#include "solver/sweep/sweep_context.hpp"

/// A pass that undoes the moves into single positions, for when the last pass has settled few. It
/// has two halves, so that only one thread ever writes to a slab.
namespace moulin {

/// Puts each of the `successors` that the last pass has settled in the queue of the slab of
/// `sector` that holds its parents.
void queue_successors(SectorState& sector, const SectorState& successors, Threads threads);

/// Empties the queues, and settles the positions that they or the late exits decide.
void sparse_pass(const SweepContext& context, SectorState& sector);

}  // namespace moulin
