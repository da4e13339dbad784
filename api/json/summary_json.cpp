#include "api/json/summary_json.hpp"

#include <utility>

#include "api/json/database_json.hpp"
#include "api/json/json_parts.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

Json player_object(const PlayerSummary& player) {
    Json by_phase;
    for (std::size_t i = 0; i < phase_names.size(); ++i)
        by_phase[phase_names[i]] = player.mistakes_by_phase[i];
    return {{"name", player.name},           {"taken", or_null(player.taken())},
            {"chances", player.chances},     {"games", player.games},
            {"moves", player.moves},         {"kept", or_null(player.kept())},
            {"mistakes", player.mistakes()}, {"mistakes_by_phase", std::move(by_phase)}};
}

Json pitfall_object(const Board& board, const Pitfall& pitfall) {
    Json played = Json::array();
    for (const auto& [move, outcome, times] : pitfall.played) {
        played.push_back(
            {{"move", to_string(board, move)}, {"value", to_string(outcome)}, {"times", times}});
    }
    return {{"position", to_string(board, pitfall.position)},
            {"to_move", to_string(pitfall.position.to_move)},
            {"value", to_string(pitfall.outcome)},
            {"mistakes", pitfall.mistakes},
            {"first",
             {{"file", text_or_null(pitfall.first.file)},
              {"game", pitfall.first.game},
              {"ply", pitfall.first.ply}}},
            {"played", std::move(played)},
            {"best", to_json(board, pitfall.best)}};
}

}  // namespace

Json summary_json(const Summary& summary, std::size_t positions) {
    Json object = provenance(summary.rules());
    object["games"] = summary.games();
    Json& players = object["players"] = Json::array();
    for (const PlayerSummary& player : summary.players()) players.push_back(player_object(player));
    Json& pitfalls = object["positions"] = Json::array();
    for (const Pitfall& pitfall : summary.pitfalls(positions)) {
        pitfalls.push_back(pitfall_object(summary.rules().board, pitfall));
    }
    return object;
}

}  // namespace moulin::api
