#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "game/moves.hpp"

namespace moulin {

/// Something that a move does, in terms that a learner can use. The numbers never change.
enum class Reason : std::uint8_t {
    closes_mill = 0,
    blocks_mill = 1,     ///< Takes the point on which the opponent could have closed one.
    opens_mill = 2,      ///< Leaves a mill, and could close it again.
    threatens_mill = 3,  ///< Makes another new threat to close one.
    double_mill = 4,     ///< Sets up a stone that may go back and forth between two mills.
    double_threat = 5,   ///< Threatens mills on two points, where there was no such pair.
    shuts_in = 6,        ///< Takes the last free neighbour from an enemy stone that cannot fly.
    only_move = 7,       ///< Every other move has a worse outcome.
};

inline constexpr std::array all_reasons{
    Reason::closes_mill, Reason::blocks_mill,   Reason::opens_mill, Reason::threatens_mill,
    Reason::double_mill, Reason::double_threat, Reason::shuts_in,   Reason::only_move};

/// For programs, and fixed for ever: the enumerator's name, such as "closes_mill".
[[nodiscard]] std::string_view key(Reason reason);
/// For people, such as "closes a mill". `outcome` is that of the move.
[[nodiscard]] std::string_view describe(Reason reason, Outcome outcome = Outcome::draw);

/// The reasons that the board alone shows: all but `only_move`. The move must be legal.
[[nodiscard]] std::vector<Reason> reasons_for(const Rules& rules, const Position& position,
                                              const Move& move);

}  // namespace moulin
