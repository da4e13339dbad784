#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/schedule/job.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// One unit of a job's work.
struct Task {
    std::vector<Sector> sectors;  ///< Those that it solves, proves, checks or repacks.
    /// The work on one thread. Only the ratios matter, so each job chooses its own unit.
    double cost = 1;
    std::uint64_t positions = 0;
    /// It waits for these sectors' files, and for any earlier task that has one as its own.
    std::vector<Sector> inputs{};
    /// In positions, among `sectors` and `inputs`. A rank needs the memory for that.
    std::uint64_t largest_table = 0;
    bool cyclic = false;  ///< It solves a cycle, which several ranks can share.
};

/// Whether slides lead from the sector to its mirror and back.
[[nodiscard]] bool is_cyclic(const SectorGraph& graph, Sector sector);

/// Every step of a game, each after those it needs. A step has the sectors that are solved
/// together: one with no cycles, or the one or two of a cycle. With `endgame_stones`, only the
/// endgames that have nothing in hand and no more stones than that in all. It reads no file.
[[nodiscard]] std::vector<Task> plan_steps(const SectorStore& store,
                                           std::optional<int> endgame_stones = std::nullopt);

[[nodiscard]] std::uint64_t total_positions(const std::vector<Task>& steps);

/// The job's threads: by default no more than so many positions can keep busy. Throws InputError if
/// `job.threads` is out of range.
[[nodiscard]] int plan_threads(const Job& job, std::uint64_t positions);

}  // namespace moulin
