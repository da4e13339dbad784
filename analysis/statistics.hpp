#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "db/database.hpp"

namespace moulin {

struct Tally {
    std::uint64_t boards = 0;   ///< Counting every board, with no symmetry.
    std::uint64_t classes = 0;  ///< Counting each symmetry class once.
};

/// The wins, or the losses, of a sector.
struct DecidedStatistics {
    Tally total;
    /// By distance, up to the longest. Empty if there is no such position, or no distance to
    /// report.
    std::vector<Tally> histogram;
    /// A position of the longest distance, with White to move.
    std::optional<Position> example;

    [[nodiscard]] std::optional<int> longest() const {
        if (histogram.empty()) return std::nullopt;
        return static_cast<int>(histogram.size()) - 1;
    }
};

/// The symmetry classes of a sector that legal play from the start leads to, with either colour
/// beginning. The move limit and repetition stop no play here, and a finished game counts.
struct ReachableClasses {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;

    [[nodiscard]] std::uint64_t total() const { return wins + draws + losses; }
};

/// A sector's summary as users see it, without the distances that `evaluate` does not report.
/// Where the first mill wins, a board with a standing mill counts as a finished game.
struct SectorStatistics {
    Sector sector;
    DecidedStatistics wins;
    Tally draws;
    DecidedStatistics losses;
    std::uint64_t bytes = 0;
    std::uint64_t stored = 0;  ///< The positions of the index, which holds a few classes twice.
    std::optional<ReachableClasses> reachable{};  ///< Only once they have been counted.
};

[[nodiscard]] SectorStatistics statistics(const Database& database, Sector sector);

/// The sum over these sectors, with the longest win and loss of all. Its `sector` means nothing.
[[nodiscard]] SectorStatistics total(std::span<const SectorStatistics> sectors);

}  // namespace moulin
