#pragma once

#include "analysis/statistics.hpp"

namespace moulin {

/// How the outcomes of two databases differ, over the sectors that both have solved.
struct Comparison {
    /// By the outcome in the first database, and then by that in the second.
    ByOutcome<OutcomeCounts> classes;
    ByOutcome<ByOutcome<std::optional<Position>>> examples;  ///< Of each change, White to move.
    std::map<Sector, std::uint64_t> changed;  ///< The classes that change in each sector.
};

/// Reads the two folders block by block. `progress` is given each run of positions that is done,
/// and may throw. Throws InputError unless the boards are the same.
[[nodiscard]] Comparison compare(const Database& first, const Database& second,
                                 const std::function<void(std::uint64_t)>& progress);

}  // namespace moulin
