#pragma once

#include <optional>
#include <vector>

#include "solver/schedule/task.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// The sectors that are solved together: one with no cycles, or the one or two of a cycle.
using Step = Task;

/// Whether slides lead from the sector to its mirror and back.
[[nodiscard]] bool is_cyclic(const SectorGraph& graph, Sector sector);

/// Every step of a game, each after those it needs. With `endgame_stones`, only the endgames that
/// have nothing in hand and no more stones than that in all. It reads no file.
[[nodiscard]] std::vector<Step> plan_steps(const SectorStore& store,
                                           std::optional<int> endgame_stones = std::nullopt);

[[nodiscard]] std::uint64_t total_positions(const std::vector<Step>& steps);

}  // namespace moulin
