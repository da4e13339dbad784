#pragma once

#include <cstdint>

#include "solver/schedule/plan.hpp"
#include "solver/schedule/task.hpp"

/// What solving is expected to cost, on a reference machine: about an AMD EPYC of Zen 3.
namespace moulin {

/// The task of solving a step. Its cost is the expected seconds on one core, with a kernel that is
/// so many times slower than the fastest.
[[nodiscard]] Task solving_task(const SectorStore& store, const Step& step, double slowness);

/// The expected bytes of a step's files.
[[nodiscard]] std::uint64_t expected_disk(const Step& step, Metric metric);

/// How many times as long as that machine this one takes, by timing a small sweep.
[[nodiscard]] double machine_slowness();

}  // namespace moulin
