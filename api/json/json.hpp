#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/rating.hpp"
#include "game/json.hpp"
#include "game/notation.hpp"

// The pieces of JSON that several objects hold, so that no client need take a text apart.

namespace moulin::api {

using moulin::Json;

template <class T>
[[nodiscard]] Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// An array with `to_item` of each of these.
template <class Range, class ToItem>
[[nodiscard]] Json array_of(const Range& range, const ToItem& to_item) {
    Json items = Json::array();
    for (const auto& each : range) items.push_back(to_item(each));
    return items;
}

[[nodiscard]] inline Json text_or_null(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

/// On one line and in ASCII, for an object with a user's text or a path, which need not be UTF-8.
[[nodiscard]] inline std::string to_line(const Json& object) {
    return object.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

/// The text of a move or a position, or null.
template <class T>
[[nodiscard]] Json to_json(const Board& board, const std::optional<T>& value) {
    return value ? Json(to_string(board, *value)) : Json();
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

/// Adds the `bans` in force and the position's own `move_limit`.
void add_restrictions(Json& object, const Rules& rules, const Position& position);

/// The side, the move that it may not play, and that move's points.
[[nodiscard]] Json ban_data(const Board& board, Color color, Ban ban);

/// Adds `banned`, and `captures_owed` with the stones that are `removable` next.
void add_turn(Json& object, const Situation& situation);

/// The `side` and the move's `number` for each ply of the game, and then for the next one.
[[nodiscard]] Json numbering(const Game& game);

/// `rules` and `version`, with which every result begins that may be archived.
[[nodiscard]] Json provenance(const Rules& rules);

}  // namespace moulin::api
