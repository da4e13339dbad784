#pragma once

#include "analysis/block_budget.hpp"

namespace moulin {

/// How far the search goes beyond its first turn.
struct TrapEffort {
    int probes = 3000;      ///< The further lookups that it may make.
    bool persists = false;  ///< Allows ten times as many if the first turn holds no chance.
    BlockBudget* budget = nullptr;
};

/// For each position, the chance that the side to move gives away a win or a draw within its next
/// few turns, while the other side keeps its value and sets the best traps it can.
///
/// The side that errs is taken to choose at random, but to be drawn to captures and shy of leaving
/// a mill open to the enemy. Repetition is ignored. One turn is always searched, and up to three if
/// the effort allows; all positions get the same depth, so they compare. A position has no figure
/// if a search of fewer than three turns finds no chance.
[[nodiscard]] std::vector<std::optional<double>> trap_chances(const Database& database,
                                                              std::span<const Position> positions,
                                                              TrapEffort effort = {});

}  // namespace moulin
