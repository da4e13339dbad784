#pragma once

#include "api/json/json.hpp"
#include "game/situation.hpp"

// What the side to move owes, and what it may not do. A game gets a key only if it has the rule.

namespace moulin::api {

/// Adds `banned`, and `captures_owed` with the stones that are `removable` next.
void add_turn(Json& object, const Situation& situation);

/// Adds `begun`: the pending move as data, with each way to take one more stone.
void add_begun(Json& object, const Situation& situation);

}  // namespace moulin::api
