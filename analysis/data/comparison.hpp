#pragma once

#include <map>

#include "db/database.hpp"

namespace moulin {

/// How the outcomes of two databases differ, over the sectors that both have solved.
struct Comparison {
    /// The outcome in the first database, and that in the second.
    using Change = std::pair<Outcome, Outcome>;

    std::map<Change, std::uint64_t> classes;  ///< All nine pairs, the three equal ones too.
    std::map<Change, Position> examples;      ///< One of each change, with White to move.
    std::map<Sector, std::uint64_t> changed;  ///< The classes that change in each sector.
};

/// Reads the two folders block by block. `progress` is given each run of positions that is done,
/// and may throw. Throws InputError unless the boards are the same.
[[nodiscard]] Comparison compare(const Database& first, const Database& second,
                                 const std::function<void(std::uint64_t)>& progress);

}  // namespace moulin
