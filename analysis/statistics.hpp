#pragma once

#include <array>
#include <map>

#include "db/database.hpp"

namespace moulin {

inline constexpr std::array all_outcomes{Outcome::win, Outcome::draw, Outcome::loss};

template <class T>
struct ByOutcome {
    std::array<T, 3> each{};  ///< In the order of `all_outcomes`.

    T& operator[](Outcome outcome) { return each[1 - static_cast<int>(outcome)]; }
    const T& operator[](Outcome outcome) const { return each[1 - static_cast<int>(outcome)]; }
    [[nodiscard]] T total() const { return each[0] + each[1] + each[2]; }
};
using OutcomeCounts = ByOutcome<std::uint64_t>;

/// The summary of a sector, or the sum of several, without the distances that `evaluate` does not
/// report. Where the first mill wins, a board with a standing mill counts as a finished game.
struct SectorStatistics {
    struct Tally {
        OutcomeCounts boards;   ///< Counting every board, with no symmetry.
        OutcomeCounts classes;  ///< Counting each symmetry class once.
    };
    struct Longest {
        std::optional<int> plies;         ///< None if there is no distance to report.
        std::optional<Position> example;  ///< With White to move.
    };

    Sector sector;  ///< It means nothing in a sum.
    OutcomeCounts boards;
    OutcomeCounts classes;
    std::map<int, Tally> by_distance;  ///< The wins and the losses.
    ByOutcome<Longest> longest;        ///< The win and the loss.
    std::uint64_t bytes = 0;
    std::uint64_t stored = 0;  ///< The positions of the index, which holds a few classes twice.
    /// Once counted, the classes that legal play from the start leads to, with either colour
    /// beginning. The move limit and repetition stop no play here, and a finished game counts.
    std::optional<OutcomeCounts> reachable;

    /// Adds a sector of the database.
    void add(const Database& database, Sector part);
};

[[nodiscard]] SectorStatistics statistics(const Database& database, Sector sector);

[[nodiscard]] SectorStatistics total(const Database& database,
                                     std::span<const SectorStatistics> sectors);

}  // namespace moulin
