#pragma once

#include "solver/schedule/plan.hpp"

/// What solving is expected to cost, on a reference machine: about an AMD EPYC of Zen 3.
namespace moulin {

/// The expected seconds for a sector on one core, with the fastest kernel.
[[nodiscard]] double solving_seconds(const SectorStore& store, Sector sector);

struct SharedCost {
    double cost;
    std::uint64_t bytes;  ///< That the ranks send each other.
};
/// What a task costs on some ranks of so many threads each. Only a cycle gains from more than one.
[[nodiscard]] SharedCost cost_on(const Task& task, int ranks, int threads);

/// The expected bytes of a step's files.
[[nodiscard]] std::uint64_t expected_disk(const Task& step, Metric metric);

/// How many times as long as that machine this one takes, by timing a small sweep.
[[nodiscard]] double machine_slowness();

}  // namespace moulin
