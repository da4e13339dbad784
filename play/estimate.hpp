#pragma once

#include <cstdint>

#include "game/position.hpp"
#include "game/rules.hpp"

namespace moulin {

/// What a player without a database looks at.
enum class Judgement : std::uint8_t {
    material,    ///< Stones; and between equals, the slides that are free.
    positional,  ///< Also threats, and lines that one side has to itself.
};

/// A heuristic score of an unfinished position: greater is better for the side to move.
[[nodiscard]] int estimate(const Rules& rules, const Position& position, Judgement judgement);

}  // namespace moulin
