#pragma once

#include <optional>
#include <vector>

#include "analysis/rating.hpp"
#include "api/json/json.hpp"
#include "game/notation.hpp"

// The pieces of JSON that several routes write, so that no client need take a text apart.

namespace moulin::api {

[[nodiscard]] inline Json to_json(const Board& board, const std::optional<Move>& move) {
    return move ? Json(to_string(board, *move)) : Json();
}

[[nodiscard]] inline Json to_json(const Board& board, const std::vector<Move>& moves) {
    return array_of(moves, [&](const Move& move) { return to_string(board, move); });
}

template <class Points>
[[nodiscard]] Json point_names(const Board& board, const Points& points) {
    return array_of(points, [&](Point point) { return board.name(point); });
}

/// Sets `value` and `distance`.
inline void add_value(Json& object, const Evaluation& evaluation) {
    object["value"] = to_string(evaluation.outcome);
    object["distance"] = or_null(evaluation.distance);
}

/// Sets `forced` and `gain`, each with that suffix to its key.
inline void add_forced(Json& object, const std::optional<ForcedGain>& forced,
                       const std::string& suffix = "") {
    object["forced" + suffix] = forced ? Json(forced->plies) : Json();
    object["gain" + suffix] = forced ? Json(to_string(forced->gain)) : Json();
}

/// The stones by the names of their points, the side to move, the hands and the quiet plies, and
/// what `add_restrictions` adds.
[[nodiscard]] Json position_data(const Rules& rules, const Position& position);

/// Adds the `bans` in force and the position's own `move_limit`.
void add_restrictions(Json& object, const Rules& rules, const Position& position);

/// The colour of each stone, by the name of its point.
[[nodiscard]] Json stones_data(const Board& board, const Position& position);

/// The side, the move that it may not play, and that move's points.
[[nodiscard]] Json ban_data(const Board& board, Color color, Ban ban);

/// Adds `banned`, and `captures_owed` with the stones that are `removable` next.
void add_turn(Json& object, const Situation& situation);

/// The `side` and the move's `number` for each ply of the game, and then for the next one.
[[nodiscard]] Json numbering(const Game& game);

/// Serialises `object` with a last member `key`, a list left open for the caller to append to.
[[nodiscard]] inline std::string with_open_list(Json object, const std::string& key) {
    object[key] = Json::array();
    const std::string text = object.dump();
    return text.substr(0, text.rfind(']'));
}

}  // namespace moulin::api
