#include "api/json/query_json.hpp"

#include <utility>

#include "analysis/lookahead.hpp"
#include "analysis/rater.hpp"
#include "api/json/json.hpp"
#include "game/notation/readers.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/pasted_game.hpp"

namespace moulin::api {
namespace {

Json spoilt_object(const std::optional<Spoilt>& spoilt) {
    Json object;
    if (!spoilt) return object;
    object["by"] = to_string(spoilt->cause);
    add_value(object, {spoilt->outcome, spoilt->distance, std::nullopt});
    object["proved"] = spoilt->proved;
    return object;
}

Json move_object(const Board& board, const Setup& setup, const MergedMove& rated,
                 const QueryOptions& options) {
    Json object{{"move", to_string(board, setup, rated.move)}};
    add_value(object, rated.evaluation);
    add_forced(object, rated.forced);
    object["spoilt"] = spoilt_object(rated.evaluation.spoilt);
    object["reasons"] = array_of(rated.reasons, [](Reason reason) { return key(reason); });
    if (options.rating.traps) object["traps"] = or_null(rated.traps);
    if (options.merge_symmetric) {
        object["symmetric"] = array_of(
            rated.symmetric, [&](const Move& move) { return to_string(board, setup, move); });
    }
    return object;
}

}  // namespace

Situation read_situation(const SectorGraph& graph, std::string_view position,
                         std::string_view moves, Notation notation) {
    const Rules& rules = graph.rules();
    if (position.empty() && is_pasted_game(moves)) std::swap(position, moves);
    Situation situation = read_position_or_game(rules, position, notation);
    graph.check(situation.game.positions().front());
    play_moves(situation, moves, notation);
    return situation;
}

Situation read_item(const SectorGraph& graph, std::string_view text, Notation notation) {
    if (is_game_for_position(text, notation)) return read_situation(graph, text, "", notation);
    const Setup setup = parse_setup(graph.rules(), text, notation);
    graph.check(setup.position);
    return {graph.rules(), setup};
}

std::function<Evaluation(std::size_t)> evaluate_items(const Database& database,
                                                      std::span<const std::string> items,
                                                      Notation notation) {
    std::vector<Position> positions;
    std::vector<std::optional<std::size_t>> places(items.size());  // Among the positions.
    for (std::size_t i = 0; i < items.size(); ++i) {
        // Comments may be many, and an exception for each would be slow.
        if (trim_front(items[i]).starts_with('#')) continue;
        try {
            if (is_game_for_position(items[i], notation)) continue;
            const Setup setup = parse_setup(database.rules(), items[i], notation);
            if (setup.pending) continue;
            database.graph().check(setup.position);
            places[i] = positions.size();
            positions.push_back(setup.position);
        } catch (const InputError&) {
            continue;
        }
    }
    std::vector<Evaluation> known;
    try {
        known = evaluate(database, positions);
    } catch (const DatabaseError&) {
        known.clear();  // Evaluating each alone shows which fail.
    }
    return [=, &database](std::size_t i) {
        if (!places[i]) return evaluate(database, read_item(database.graph(), items[i], notation));
        return known.empty() ? evaluate(database, positions[*places[i]]) : known[*places[i]];
    };
}

Answer answer_query(const Database& database, const Situation& situation,
                    const QueryOptions& options, bool line_if_decided) {
    const auto& [game, pending] = situation;
    if (!game.ending())
        detail::prefetch_moves(database, {&game.position(), 1}, {&game.position(), 1});
    Rater rater(database, options.rating);
    const Board& board = database.rules().board;
    Answer answer{rater.evaluate(game, pending)};
    const std::vector<RatedMove> moves = rater.rate(game, pending);
    answer.moves = options.merge_symmetric ? merge_symmetric(board, game.position(), moves)
                                           : std::vector<MergedMove>(moves.begin(), moves.end());
    const bool decided = answer.evaluation.outcome != Outcome::draw && database.has_distances();
    if (options.line || (line_if_decided && decided)) {
        database.require_distances("the best line");
        Game played = game;
        for (const Move& move : rater.line(played, pending, {})) {
            answer.line.push_back(answer.line.empty() ? to_string(board, situation.setup(), move)
                                                      : to_string(board, move));
        }
    }
    answer.cut_at = rater.cut_at();
    return answer;
}

std::string query_json(const Database& database, const Situation& situation,
                       const QueryOptions& options) {
    const Board& board = database.rules().board;
    const Setup setup = situation.setup();
    const std::optional<Ending> ending = situation.game.ending();
    const Answer answer = answer_query(database, situation, options);

    Json object{{"position", to_string(board, setup)}};
    add_value(object, answer.evaluation);
    add_forced(object, answer.forced());
    object["distance_to"] = to_string(database.rules().metric);
    object["spoilt"] = spoilt_object(answer.evaluation.spoilt);
    object["to_move"] = to_string(setup.position.to_move);
    object["capture_pending"] = setup.pending.has_value();
    object["ending"] = ending ? Json(to_string(ending->cause)) : Json();
    add_restrictions(object, database.rules(), setup.standing());
    add_turn(object, situation);
    object["moves"] = array_of(answer.moves, [&](const MergedMove& move) {
        return move_object(board, setup, move, options);
    });
    if (options.line) object["line"] = answer.line;
    object["cut_at"] = or_null(answer.cut_at);
    return object.dump();
}

std::string error_json(std::string_view message) {
    return Json{{"error", printable(message)}}.dump();
}

}  // namespace moulin::api
