#pragma once

#include <cstdlib>

#include "game/value.hpp"

// A score is a value as one number that fits two bytes. The side to move prefers the greater.

namespace moulin {

/// The score of a game that is won already. Each ply of distance brings a score nearer to a draw's.
inline constexpr int top_score = (1 << 15) - 1;

[[nodiscard]] constexpr int score_of(Value value) {
    return static_cast<int>(value.outcome) * (top_score - value.distance);
}

[[nodiscard]] inline Value value_with(int score) {
    if (score == 0) return {};
    return {score > 0 ? Outcome::win : Outcome::loss, top_score - std::abs(score)};
}

}  // namespace moulin
