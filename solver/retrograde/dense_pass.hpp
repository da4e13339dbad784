#pragma once

#include "solver/retrograde/sector_state.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// Settles the positions of `sector` that have its `distances` by a slide, looking forwards from
/// every position at once. It suits a pass that follows one which has settled many `successors`.
void dense_pass(SweepContext& context, SectorState& sector, const SectorState& successors,
                bool save_memory);

}  // namespace moulin
