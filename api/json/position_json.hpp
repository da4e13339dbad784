#pragma once

#include "api/json/json.hpp"
#include "game/board.hpp"
#include "game/position.hpp"
#include "game/situation.hpp"

// Positions, moves and unfinished turns as data, so that no client need take their text apart.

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

/// Adds `banned`, and `captures_owed` with the stones that are `removable` next.
void add_turn(Json& object, const Situation& situation);

/// A move that has closed a mill and lacks victims, with each way to take one more stone.
[[nodiscard]] Json begun_data(const Game& game, const Move& pending);

/// The `side` and the move's `number` for each ply of the game, and then for the next one.
[[nodiscard]] Json numbering(const Game& game);

}  // namespace moulin::api
