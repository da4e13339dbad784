#pragma once

#include "solver/retrograde/cycle_options.hpp"
#include "solver/retrograde/sector_state.hpp"
#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// A sector's state before the first pass. Positions of distance 0 are settled as if by the last
/// pass, and those that an exit decides in 1 ply as if by the next. The rest get a tally.
[[nodiscard]] SectorState initial_state(const SectorStore& store, SweepContext& context,
                                        RankGroup& group, Sector sector,
                                        const CycleOptions& options);

}  // namespace moulin
