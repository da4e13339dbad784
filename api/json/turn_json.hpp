#pragma once

#include "api/json/json.hpp"
#include "game/situation.hpp"

// JSON for the captures that the side to move still owes, and for its banned move.

namespace moulin::api {

/// Adds `banned`, and `captures_owed` with the stones that are `removable` next.
void add_turn(Json& object, const Situation& situation);

/// A move that has closed a mill and lacks victims, with each way to take one more stone.
[[nodiscard]] Json begun_data(const Game& game, const Move& pending);

/// The `side` and the move's `number` for each ply of the game, and then for the next one.
[[nodiscard]] Json numbering(const Game& game);

}  // namespace moulin::api
