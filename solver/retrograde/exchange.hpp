#pragma once

#include "solver/cluster/rank_group.hpp"
#include "solver/retrograde/sector_state.hpp"

/// What the ranks that share a cycle send each other. For a rank alone, these do nothing.
namespace moulin {

/// Gives each member the successors that its slabs need in the pass under way.
void exchange_successors(RankGroup& group, Cycle& cycle, const Kernel& kernel);

/// Moves each solved sector, whole, to one member, and leaves each member only those that it got.
/// They go to different members, so that their files are written at the same time.
void collect_sectors(RankGroup& group, Cycle& cycle);

}  // namespace moulin
