#pragma once

#include <span>
#include <vector>

#include "analysis/block_budget.hpp"
#include "db/database.hpp"

namespace moulin {

inline constexpr int default_trap_probes = 3000;

/// For each position, the chance that the side to move gives away a win or a draw within its next
/// few turns, while the other side keeps its value and sets the best traps it can.
///
/// The side that errs is taken to choose at random, but to be drawn to captures and shy of leaving
/// a mill open to the enemy. Repetition is ignored. One turn is always searched, and up to three if
/// that takes at most `probes` more lookups; all positions get the same depth, so they compare.
/// The further turns must fit the budget too, if there is one.
[[nodiscard]] std::vector<double> trap_chances(const Database& database,
                                               std::span<const Position> positions,
                                               int probes = default_trap_probes,
                                               BlockBudget* budget = nullptr);

}  // namespace moulin
