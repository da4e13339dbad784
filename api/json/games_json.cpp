#include "api/json/games_json.hpp"

#include <utility>

#include "game/options/rule_table.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

Json move_json(const Board& board, int number, const ReviewedMove& move) {
    // Member by member: a list of pairs would build an array for each, at every ply.
    Json object;
    object["number"] = number;
    object["side"] = to_string(move.side());
    object["position"] = to_string(board, move.setup);
    object["move"] = to_string(board, move.setup, move.move);
    object["before"] = to_string(move.before.outcome);
    object["after"] = to_string(move.after.outcome);
    object["distance_before"] = or_null(move.before.distance);
    object["distance_after"] = or_null(move.after.distance);
    add_forced(object, move.forced_before, "_before");
    add_forced(object, move.forced_after, "_after");
    object["mistake"] = move.is_mistake();
    object["refutation"] = to_json(board, move.refutation);
    object["best"] =
        array_of(move.best, [&](Move each) { return to_string(board, move.setup, each); });
    return object;
}

Json end_json(const Board& board, const Review& review) {
    Json end{{"position", to_string(board, review.last)},
             {"side", to_string(review.last.position.to_move)}};
    add_value(end, review.evaluation);
    end["ending"] = review.ending ? Json(to_string(review.ending->cause)) : Json();
    Json& captures = end["captures"] = Json::array();
    for (const RatedMove& capture : review.captures) {
        captures.push_back({{"move", to_string(board, review.last, capture.move)}});
        add_value(captures.back(), capture.evaluation);
    }
    return end;
}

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

Json review_json(const Rules& rules, std::string_view file, std::uint64_t game,
                 const Record& record, const Review& review, std::string_view fault) {
    Json object;
    object["game"] = game;
    object["file"] = text_or_null(file);
    object["white"] = or_null(record.player(Color::white));
    object["black"] = or_null(record.player(Color::black));
    if (!fault.empty()) object["error"] = fault;
    Json& tags = object["tags"] = Json::object();
    for (const Tag& tag : record.tags) tags.emplace(tag.name, tag.value);
    object["result"] = record.result;
    const std::optional<Forfeit> forfeit = review.ending ? std::nullopt : record.forfeit();
    object["forfeit"] = forfeit ? Json(to_string(*forfeit)) : Json();
    object["rules"] = describe(rules);
    object["version"] = MOULIN_VERSION;
    object["distance_to"] = to_string(rules.metric);
    Json& moves = object["moves"] = Json::array();
    for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
        moves.push_back(move_json(rules.board, record.move_number(ply), review.moves[ply]));
    }
    object["end"] = end_json(rules.board, review);
    object["cut_at"] = or_null(review.cut_at);
    return object;
}

Json summary_json(const Summary& summary, std::size_t positions) {
    Json object = provenance(summary.rules());
    object["games"] = summary.games();
    object["players"] = array_of(summary.players(), player_object);
    object["positions"] = array_of(summary.pitfalls(positions), [&](const Pitfall& pitfall) {
        return pitfall_object(summary.rules().board, pitfall);
    });
    return object;
}

Json standings_json(std::span<const std::string> names, std::span<const FinishedGame> games) {
    Json rows = Json::array();
    for (const Standing& row : standings(names.size(), games)) {
        Json& object = rows.emplace_back(Json{{"rank", row.rank},
                                              {"name", names[row.player]},
                                              {"points", row.points()},
                                              {"games", row.games()},
                                              {"wins", row.wins},
                                              {"draws", row.draws},
                                              {"losses", row.losses},
                                              {"head_to_head", row.head_to_head},
                                              {"sonneborn_berger", row.sonneborn_berger},
                                              {"mistakes", row.mistakes},
                                              {"forfeits", row.forfeits}});
        for (const Color color : {Color::white, Color::black}) {
            const std::string side(to_string(color));
            const Results& results = row.by_color[static_cast<std::size_t>(color)];
            object[side + "_wins"] = results.wins;
            object[side + "_draws"] = results.draws;
            object[side + "_losses"] = results.losses;
        }
    }
    if (names.size() != 2 || games.empty()) return {{"standings", rows}, {"match", nullptr}};
    const auto [score, low, high] = match_score(games);
    const Json match{
        {"name", names[0]}, {"opponent", names[1]}, {"score", score}, {"low", low}, {"high", high}};
    return {{"standings", rows}, {"match", match}};
}

}  // namespace moulin::api
