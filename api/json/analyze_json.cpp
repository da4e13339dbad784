#include "api/json/analyze_json.hpp"

#include <optional>
#include <utility>

#include "api/json/json_parts.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

Json move_json(const Board& board, int number, const ReviewedMove& move) {
    Json best = Json::array();
    for (const Move& each : move.best) best.push_back(to_string(board, move.setup, each));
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
    object["best"] = std::move(best);
    return object;
}

Json end_json(const Board& board, const Review& review) {
    Json captures = Json::array();
    for (const RatedMove& capture : review.captures) {
        captures.push_back({{"move", to_string(board, review.last, capture.move)},
                            {"value", to_string(capture.evaluation.outcome)},
                            {"distance", or_null(capture.evaluation.distance)}});
    }
    return {{"position", to_string(board, review.last)},
            {"side", to_string(review.last.position.to_move)},
            {"value", to_string(review.evaluation.outcome)},
            {"distance", or_null(review.evaluation.distance)},
            {"ending", review.ending ? Json(to_string(review.ending->cause)) : Json()},
            {"captures", std::move(captures)}};
}

}  // namespace

std::string review_json(const Rules& rules, std::string_view file, std::uint64_t game,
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
    Json moves = Json::array();
    for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
        moves.push_back(move_json(rules.board, record.move_number(ply), review.moves[ply]));
    }
    object["moves"] = std::move(moves);
    object["end"] = end_json(rules.board, review);
    object["cut_at"] = or_null(review.cut_at);
    return to_line(object);
}

std::string failed_review_json(std::string_view file, std::uint64_t game,
                               std::string_view message) {
    return to_line({{"game", game}, {"file", file}, {"error", message}, {"moves", Json::array()}});
}

}  // namespace moulin::api
