#pragma once

#include <cstdint>
#include <string>

#include "game/bans.hpp"
#include "game/error.hpp"
#include "game/position.hpp"

namespace moulin::bindings {

/// Throws InputError unless the number is from 0 to `most`.
[[nodiscard]] inline int in_range(std::int64_t number, int most, const char* name) {
    if (number < 0 || number > most) {
        throw InputError(std::string(name) + " must be from 0 to " + std::to_string(most) +
                         ", not " + std::to_string(number));
    }
    return static_cast<int>(number);
}

[[nodiscard]] inline PointSet point_set(std::int64_t bits, const char* name) {
    return PointSet(static_cast<std::uint32_t>(in_range(bits, (1 << max_points) - 1, name)));
}

/// A position with White to move, from the numbers that another language hands in. Throws
/// InputError if one does not fit its field. The rest is for `SectorGraph::check`.
[[nodiscard]] inline Position plain_position(std::int64_t mover, std::int64_t opponent,
                                             std::int64_t hand_mover, std::int64_t hand_opponent,
                                             std::int64_t quiet_plies) {
    return {{point_set(mover, "mover"), in_range(hand_mover, max_stones, "hand_mover")},
            {point_set(opponent, "opponent"), in_range(hand_opponent, max_stones, "hand_opponent")},
            Color::white,
            in_range(quiet_plies, max_quiet_plies, "quiet_plies")};
}

/// Gives that side a ban. Throws InputError unless the side could close a mill by that move.
inline void add_ban(const Rules& rules, Position& position, Color color, Ban ban,
                    const char* name) {
    const auto wrong = [&](const char* cause) {
        return InputError(std::string(name) + " is no ban: " + cause, "bad_ban");
    };
    if (rules.shuttle != Shuttle::banned) throw wrong("these rules allow shuttles");
    if (!rules.board.points().contains(PointSet(ban.from).with(ban.to))) {
        throw wrong("it lies outside the board");
    }
    if (!impose_ban(rules, position, color, ban)) {
        throw wrong("its side could not close a mill by that move");
    }
}

}  // namespace moulin::bindings
