#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "indexing/sector.hpp"

namespace moulin {

/// The cost of a task when several ranks share it.
struct SharedCost {
    double cost;
    std::uint64_t bytes;  ///< That the ranks send each other.
};

/// One unit of a job's work, as the scheduler and the progress meter see it.
struct Task {
    std::vector<Sector> sectors;  ///< Those that it solves, proves, checks or repacks.
    /// The work on one thread. Only the ratios matter, so each job chooses its own unit.
    double cost = 1;
    std::uint64_t positions = 0;  ///< For the summary of each rank's share.
    /// It waits for these sectors' files, and for any earlier task that has one as its own.
    std::vector<Sector> inputs{};
    std::uint64_t largest_table = 0;  ///< In positions. A rank needs the memory for that.
    /// Its cost on two or more ranks of so many threads each. Empty if it cannot be shared.
    std::function<SharedCost(int ranks, int threads)> shared_cost{};
};

}  // namespace moulin
