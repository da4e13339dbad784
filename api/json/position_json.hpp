#pragma once

#include "api/json/json.hpp"
#include "game/board.hpp"
#include "game/position.hpp"
#include "game/situation.hpp"

// Positions and moves as data, so that no client need take their text apart.

namespace moulin::api {

/// The stones by the names of their points, the side to move, the hands and the quiet plies, and
/// what `add_restrictions` adds.
[[nodiscard]] Json position_data(const Rules& rules, const Position& position);

/// Adds the `bans` in force and the position's own `move_limit`.
void add_restrictions(Json& object, const Rules& rules, const Position& position);

/// The colour of each stone, by the name of its point.
[[nodiscard]] Json stones_data(const Board& board, const Position& position);

/// The lines of three that one side holds.
[[nodiscard]] Json mills_data(const Board& board, const Position& position);

/// The side, the move that it may not play, and that move's points.
[[nodiscard]] Json ban_data(const Board& board, Color color, Ban ban);

/// The move's name, its name without the captures, and its points.
[[nodiscard]] Json move_data(const Board& board, const Move& move);

}  // namespace moulin::api
