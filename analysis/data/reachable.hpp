#pragma once

#include "analysis/statistics.hpp"

namespace moulin {

struct ReachableOptions {
    int threads = 1;
    std::uint64_t memory = 0;  ///< The most bytes that it may take.
    /// If set, it is called some times a second, on the calling thread. By throwing, it stops the
    /// count.
    ProgressCallback progress{};
};

/// Sets `reachable` in each of these, which must differ. Play is followed through all earlier
/// sectors, solved or not, so a partial database gives the counts of a whole one.
/// Throws Error at once if the memory is too little, and DatabaseError.
void count_reachable(const Database& database, std::span<SectorStatistics> sectors,
                     const ReachableOptions& options);

}  // namespace moulin
