#pragma once

#include <optional>
#include <vector>

#include "analysis/rating.hpp"
#include "api/json/json.hpp"
#include "game/notation.hpp"

// The pieces of JSON that several routes write.

namespace moulin::api {

[[nodiscard]] inline Json to_json(const Board& board, const std::optional<Move>& move) {
    return move ? Json(to_string(board, *move)) : Json();
}

[[nodiscard]] inline Json to_json(const Board& board, const std::vector<Move>& moves) {
    Json words = Json::array();
    for (const Move& move : moves) words.push_back(to_string(board, move));
    return words;
}

[[nodiscard]] inline Json to_json(const Board& board, const Line& line) {
    Json names = Json::array();
    for (const Point point : line) names.push_back(board.name(point));
    return names;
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

/// Serialises `object` with a last member `key`, a list left open for the caller to append to.
[[nodiscard]] inline std::string with_open_list(Json object, const std::string& key) {
    object[key] = Json::array();
    const std::string text = object.dump();
    return text.substr(0, text.rfind(']'));
}

}  // namespace moulin::api
