#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>

#include "game/position.hpp"
#include "game/rules.hpp"

namespace moulin {

/// The positions that share four counts of stones.
struct Sector {
    int mover = 0;
    int opponent = 0;
    int hand_mover = 0;
    int hand_opponent = 0;

    friend constexpr auto operator<=>(const Sector&, const Sector&) = default;
};

[[nodiscard]] constexpr Sector sector_of(const Position& position) {
    return {position.mover.stones.size(), position.opponent.stones.size(), position.mover.in_hand,
            position.opponent.in_hand};
}

/// A dummy position with the sector's counts, for code that needs no more. Its stones overlap.
[[nodiscard]] constexpr Position counts_of(Sector sector) {
    return {{PointSet::first(sector.mover), sector.hand_mover},
            {PointSet::first(sector.opponent), sector.hand_opponent}};
}

/// A place in a flat table of `sector_slots`, for a sector with counts from 0 to `max_stones`.
[[nodiscard]] constexpr std::size_t slot_of(Sector sector) {
    constexpr int base = max_stones + 1;
    return ((sector.hand_mover * base + sector.hand_opponent) * base + sector.mover) * base +
           sector.opponent;
}
inline constexpr std::size_t sector_slots =
    slot_of({max_stones, max_stones, max_stones, max_stones}) + 1;

/// Where a slide leads: the same stones with the other side to move.
[[nodiscard]] constexpr Sector mirror(Sector sector) {
    return {sector.opponent, sector.mover, sector.hand_opponent, sector.hand_mover};
}

/// Where a placement leads.
[[nodiscard]] constexpr Sector after_placing(Sector sector) {
    return {sector.opponent, sector.mover + 1, sector.hand_opponent, sector.hand_mover - 1};
}

/// The sector after a capture, where `landing` is the sector that the move reaches without one.
[[nodiscard]] constexpr Sector after_capture(Sector landing) {
    --landing.mover;
    return landing;
}

/// Whether the side to move has too few stones to play on. No database holds such a sector.
[[nodiscard]] constexpr bool is_lost(Sector sector) {
    return sector.mover + sector.hand_mover < min_stones;
}

/// The four counts in order, such as "4-3-0-0".
[[nodiscard]] inline std::string to_string(Sector sector) {
    return std::to_string(sector.mover) + '-' + std::to_string(sector.opponent) + '-' +
           std::to_string(sector.hand_mover) + '-' + std::to_string(sector.hand_opponent);
}

/// The reverse, in which two empty hands may be left out. Throws InputError.
[[nodiscard]] Sector parse_sector(std::string_view text);

}  // namespace moulin
