#include "api/routes/game_routes.hpp"

#include <utility>
#include <vector>

#include "api/json/json_parts.hpp"
#include "api/json/position_json.hpp"
#include "api/json/turn_json.hpp"
#include "game/words.hpp"
#include "indexing/impossible_counts.hpp"
#include "records/pasted_game.hpp"

namespace moulin::api {
namespace {

Json mills_json(const Board& board, const Position& position) {
    Json mills = Json::array();
    for (const Line& line : board.lines()) {
        PointSet points;
        for (const Point point : line) points = points.with(point);
        const bool held =
            position.mover.stones.contains(points) || position.opponent.stones.contains(points);
        if (line.size() == 3 && held) mills.push_back(to_json(board, line));
    }
    return mills;
}

Json ending_json(const std::optional<Finish>& finish, Color to_move) {
    if (!finish) return nullptr;
    const std::optional<Color> color = winner(finish->outcome, to_move);
    return {{"cause", finish->cause},
            {"winner", color ? Json(to_string(*color)) : Json()},
            {"result", result_of(finish->outcome, to_move)}};
}

/// Null if the counts can arise.
Json counts_problem(const Call& call, const SectorGraph& graph, const Position& position) {
    try {
        graph.check(position);
        return nullptr;
    } catch (const InputError& error) {
        Json problem = call.error(error);
        const std::optional<Position> cure = nearest_possible(graph, position);
        problem["cure"] = cure ? position_data(graph.rules(), *cure) : Json();
        return problem;
    }
}

/// Each slide or flight that would close a mill, and so could be the way back from a shuttle.
Json possible_bans(const Rules& rules, const Position& position) {
    Json bans = Json::array();
    for (const Color color : {Color::white, Color::black}) {
        const Position free{position.side(color), position.side(other(color)), color};
        for (const Move& move : legal_moves(rules, free)) {
            if (!move.from || !closes_mill(rules, free, move)) continue;
            Json ban = ban_data(rules.board, color, {*move.from, move.to});
            if (bans.empty() || bans.back() != ban) bans.push_back(std::move(ban));
        }
    }
    return bans;
}

}  // namespace

std::optional<Finish> finish_of(const Call& call, const Game& game) {
    const std::optional<std::string> forfeit = call.parameters.text("forfeit");
    if (forfeit && *forfeit != "time" && *forfeit != "resignation") {
        throw InputError("'forfeit' must be time or resignation, not " + in_quotes(*forfeit));
    }
    if (const auto ending = game.ending()) {
        return Finish{std::string(to_string(ending->cause)), ending->outcome, false};
    }
    if (forfeit) return Finish{*forfeit, Outcome::loss, true};
    return std::nullopt;
}

std::string describe_game(const Call& call) {
    const Database database = call.database();
    const Board& board = database.rules().board;
    const Parameters& given = call.parameters;
    const bool partial = given.flag("partial");
    const std::string start_text = given.text("position").value_or("");
    Situation situation =
        partial ? read_situation(database.graph(), start_text, "") : call.situation(database);
    Json refused;
    try {
        if (partial) play_moves(situation, given.text("moves").value_or(""));
    } catch (const InputError& error) {
        refused = call.error(error);
    }

    const Game& game = situation.game;
    const Position& start = game.positions().front();
    const Position& position = game.position();
    const std::optional<Finish> finish = finish_of(call, game);
    const std::vector<Move> legal = finish ? std::vector<Move>() : situation.legal_moves();
    Json legal_data = Json::array();
    for (const Move& move : legal) legal_data.push_back(move_data(board, move));
    Json object{
        {"start", to_string(board, start)},
        {"moves", to_json(board, game.moves())},
        {"position", to_string(board, position)},
        {"pending", to_json(board, situation.pending)},
        {"to_move", to_string(position.to_move)},
        {"mills", mills_json(board, position)},
        {"legal_moves", to_json(board, legal)},
        {"ending", ending_json(finish, position.to_move)},
        {"first", to_string(start.to_move)},
        {"state", position_data(database.rules(), position)},
        {"last_move", game.moves().empty() ? Json() : move_data(board, game.moves().back())},
        {"legal", std::move(legal_data)},
        {"refused", std::move(refused)}};
    add_turn(object, situation);
    add_begun(object, situation);
    return object.dump();
}

std::string describe_setup(const Call& call) {
    const Database database = call.database();
    const Rules& rules = database.rules();
    const std::string text = call.parameters.text("position").value_or("");
    Setup setup = read_position_or_game(rules, text, call.notation()).setup();
    Json problem = counts_problem(call, database.graph(), setup.position);
    Json ending;
    if (problem.is_null()) {
        const Situation situation = call.situation(database);
        setup = situation.setup();
        ending = ending_json(finish_of(call, situation.game), setup.position.to_move);
    }
    Json state = position_data(rules, setup.standing());
    state["capture_pending"] = setup.pending.has_value();
    if (rules.captures == Captures::each_mill) state["captures_owed"] = setup.owed;
    Json object{{"state", std::move(state)},
                {"position", to_string(rules.board, setup.position)},
                {"pending", to_json(rules.board, setup.pending)},
                {"ending", std::move(ending)},
                {"problem", std::move(problem)}};
    if (rules.shuttle == Shuttle::banned) {
        object["possible_bans"] = possible_bans(rules, setup.standing());
    }
    return object.dump();
}

}  // namespace moulin::api
