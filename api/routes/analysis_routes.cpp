#include <fmt/format.h>

#include <algorithm>

#include "analysis/rater.hpp"
#include "analysis/review.hpp"
#include "api/json/games_json.hpp"
#include "api/route.hpp"
#include "game/words.hpp"
#include "play/players.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_batch_positions = 10'000;
constexpr int drawn_refutation = 3;  // In plies.

/// Whatever the route takes of `traps`, `seed`, `horizon` and `blocks`.
RatingOptions rating_options(const Call& call) {
    const std::size_t horizon = call.count("horizon", default_horizon, max_horizon);
    return {call.flag("traps"), call.number("seed"), static_cast<int>(horizon),
            call.number("blocks")};
}

std::string rate_position(const Call& call) {
    const Database database = call.database();
    return query_json(database, call.situation(database),
                      {rating_options(call), call.flag("line"), call.flag("merge_symmetric")});
}

std::string evaluate_batch(const Call& call) {
    const Database database = call.database();
    const auto texts = call.list("positions");
    if (!texts) throw InputError(R"(POST a body such as {"positions": ["…", "…"]})");
    if (texts->size() > max_batch_positions) {
        throw InputError(fmt::format("a batch holds at most {} positions", max_batch_positions));
    }

    const auto evaluation_of = evaluate_items(database, *texts);
    Json results = Json::array();
    for (std::size_t i = 0; i < texts->size(); ++i) {
        Json& result = results.emplace_back();
        try {
            add_value(result, evaluation_of(i));
        } catch (const Error& error) {
            result = call.error(error);
        }
    }
    return Json{{"results", std::move(results)}}.dump();
}

std::string follow_move(const Call& call) {
    const Database database = call.database();
    auto [game, pending] = call.situation(database);
    if (pending || game.moves().empty()) throw InputError("'moves' must end with a whole turn");
    const Move move = game.moves().back();
    game.undo();
    const std::size_t first = game.moves().size();
    Rater rater(database, rating_options(call));
    const std::vector<RatedMove> moves = rater.rate(game, std::nullopt, move);
    const RatedMove& rated = *std::ranges::find(moves, move, &RatedMove::move);
    game.play(move);

    LineOptions limits{.to_gain = call.flag("to_gain")};
    if (limits.to_gain) limits.max_drawn_plies = drawn_refutation;
    if (!database.has_distances()) limits.max_plies = rated.forced ? rated.forced->plies - 1 : 0;
    const bool gains = rated.evaluation.outcome == Outcome::win && !move.captures.empty();
    if (!(limits.to_gain && gains)) {
        for (const Move& next : rater.line(game, std::nullopt, limits)) game.play(next);
    }

    Json object;
    add_value(object, rated.evaluation);
    add_forced(object, rated.forced);
    const Json numbers = numbering(game);
    Json& plies = object["plies"];
    for (std::size_t ply = first; ply < game.moves().size(); ++ply) {
        plies.emplace_back(numbers[ply])["move"] =
            to_string(database.rules().board, game.moves()[ply]);
    }
    object["cut_at"] = or_null(rater.cut_at());
    return object.dump();
}

std::string choose_move(const Call& call) {
    const Database database = call.database();
    const Situation situation = call.situation(database);
    const Level level = parse_level(call.text("level").value_or("perfect"));
    const RatingOptions options = rating_options(call);
    const auto [move, proved] = Player(database, level, options.seed.value_or(0), options)
                                    .choose(situation.game, situation.pending);
    return Json{{"move", to_string(database.rules().board, move)}, {"exact", proved.has_value()}}
        .dump();
}

std::string review_game(const Call& call) {
    const Database database = call.database();
    const Situation situation = call.situation(database);
    const Record record = record_of(situation.game, situation.pending);
    const Review found = review(database, record, rating_options(call));
    return to_line(review_json(database.rules(), "", 1, record, found));
}

}  // namespace

Routes analysis_routes() {
    return {
        {"/api/position",
         {"db", "position", "moves", "notation", "traps", "line", "seed", "horizon", "blocks",
          "merge_symmetric"},
         rate_position},
        {"/api/line", {"db", "position", "moves", "to_gain", "horizon", "blocks"}, follow_move},
        {"/api/batch", {"db", "positions"}, evaluate_batch},
        {"/api/move",
         {"db", "position", "moves", "level", "seed", "horizon", "blocks"},
         choose_move},
        {"/api/review", {"db", "position", "moves", "notation", "horizon", "blocks"}, review_game},
    };
}

}  // namespace moulin::api
