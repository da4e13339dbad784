#include <fmt/format.h>

#include <algorithm>

#include "analysis/data/sampling.hpp"
#include "analysis/symmetries.hpp"
#include "api/route.hpp"
#include "game/bans.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "game/words.hpp"
#include "indexing/impossible_counts.hpp"
#include "records/pasted_game.hpp"

namespace moulin::api {
namespace {

/// The colour of each stone, by the name of its point.
Json stones_data(const Board& board, const Position& position) {
    Json stones = Json::object();
    for (const Color color : {Color::white, Color::black}) {
        for (const Point point : position.side(color).stones) {
            stones[board.name(point)] = to_string(color);
        }
    }
    return stones;
}

Json position_data(const Rules& rules, const Position& position) {
    Json object{{"stones", stones_data(rules.board, position)},
                {"to_move", to_string(position.to_move)},
                {"in_hand",
                 {{"white", position.side(Color::white).in_hand},
                  {"black", position.side(Color::black).in_hand}}},
                {"quiet_plies", position.quiet_plies}};
    add_restrictions(object, rules, position);
    return object;
}

Json board_json(const Board& board) {
    const auto point_json = [&](Point point) {
        const auto [file, rank] = board.coordinates(point);
        return Json{{"name", board.name(point)}, {"file", file}, {"rank", rank}};
    };
    const auto line_json = [&](const Line& line) { return point_names(board, line); };
    return {{"points", array_of(board.points(), point_json)},
            {"lines", array_of(board.lines(), line_json)}};
}

/// The built-in game with these rules, whatever their move limit and distance. Or else that with
/// the same name and board, whatever the house rules.
std::optional<Variant> base_of(const Rules& rules) {
    for (const Variant& variant : variants()) {
        if (with_limit_of(rules, variant.rules) == rules) return variant;
    }
    const std::optional<Variant> namesake = find_variant(rules.name);
    return namesake && namesake->rules.board == rules.board ? namesake : std::nullopt;
}

Json rule_list(const Rules& rules, const std::optional<Variant>& base) {
    return array_of(rule_table(), [&](const Rule& rule) {
        const std::string phrase = rule.phrase(rules);
        return Json{{"key", rule.key},
                    {"value", rule.text(rules)},
                    {"words", phrase.empty() ? rule.title + ' ' + rule.text(rules) : phrase},
                    {"usual", base && rule.get(base->rules) == rule.get(rules)}};
    });
}

/// How the game has ended, by the rules or because the side to move has forfeited it.
Json ending_json(const Game& game, const std::optional<std::string>& forfeit) {
    if (forfeit && *forfeit != "time" && *forfeit != "resignation") {
        throw InputError("'forfeit' must be time or resignation, not " + in_quotes(*forfeit));
    }
    const std::optional<Ending> ending = game.ending();
    if (!ending && !forfeit) return nullptr;
    const Outcome outcome = ending ? ending->outcome : Outcome::loss;
    const Color to_move = game.position().to_move;
    const std::optional<Color> color = winner(outcome, to_move);
    return {{"cause", ending ? Json(to_string(ending->cause)) : or_null(forfeit)},
            {"winner", color ? Json(to_string(*color)) : Json()},
            {"result", result_of(outcome, to_move)}};
}

/// The lines of three that one side holds.
Json mills_data(const Board& board, const Position& position) {
    Json mills = Json::array();
    for (const Line& line : board.lines()) {
        if (line.size() != 3) continue;
        const PointSet points = PointSet(line[0]).with(line[1]).with(line[2]);
        if (position.mover.stones.contains(points) || position.opponent.stones.contains(points)) {
            mills.push_back(point_names(board, line));
        }
    }
    return mills;
}

Json move_data(const Board& board, const Move& move) {
    return {{"move", to_string(board, move)},
            {"step", to_string(board, Move{move.from, move.to})},
            {"from", move.from ? Json(board.name(*move.from)) : Json()},
            {"to", board.name(move.to)},
            {"victims", point_names(board, move.captures)}};
}

/// A move that has closed a mill and lacks victims, with each way to take one more stone.
Json begun_data(const Game& game, const Move& pending) {
    const Rules& rules = game.rules();
    const Board& board = rules.board;
    const Setup setup{game.position(), pending, captures_owed(rules, game.position(), pending)};
    Json begun = move_data(board, pending);
    const std::string name = begun["move"];
    begun["position"] = standing_text(board, setup);
    begun["state"] = position_data(rules, setup.standing());
    begun["mills"] = mills_data(board, setup.standing());
    begun["owed"] = setup.owed;
    begun["back"] = pending.captures.empty() ? Json() : Json(name.substr(0, name.rfind('x')));
    begun["next"] = array_of(capturable(rules, setup), [&](Point victim) {
        std::vector<Move> reached;
        complete_turn(rules, game.position(), pending.taking(victim), reached);
        // A turn has one name, whichever order its victims were taken in.
        std::vector<Move> turns = game.legal_moves();
        std::erase_if(turns,
                      [&](const Move& turn) { return std::ranges::count(reached, turn) == 0; });
        return Json{{"victim", board.name(victim)},
                    {"move", to_string(board, pending.taking(victim))},
                    {"turns", to_json(board, turns)}};
    });
    return begun;
}

/// Each placement, slide or flight among these moves that closes a mill.
Json mill_steps(const Game& game, const std::vector<Move>& legal) {
    std::vector<Move> steps;
    for (const Move& move : legal) {
        const Move step{move.from, move.to, {}, move.bans_return};
        if (!move.captures.empty() && std::ranges::count(steps, step) == 0) steps.push_back(step);
    }
    return array_of(steps, [&](const Move& step) { return begun_data(game, step); });
}

/// A set-up that was given piece by piece. Its text may name a ban that the diagram cannot have.
struct Assembled {
    Diagram diagram;
    std::string text;
    std::optional<InputError> bad_ban;
};

Assembled assemble(const Rules& rules, const Call& call) {
    const auto count = [&](const std::string& name, int most) {
        return to_count(call.text(name).value_or("0"), most, in_quotes(name));
    };
    const auto for_each_word = [&](const std::string& name, const auto& visit) {
        const std::string words = call.text(name).value_or("");
        for (std::string_view rest = words; !trim(rest).empty();) visit(take_word(rest));
    };
    const std::optional<Color> to_move = find_color(call.text("to_move").value_or(""));
    if (!to_move) throw InputError("'to_move' is white or black");

    Assembled found;
    Position& position = found.diagram.position;
    position.to_move = *to_move;
    position.quiet_plies = count("quiet_plies", max_quiet_plies);
    found.diagram.owed = count("captures_owed", max_stones);
    for (const Color color : {Color::white, Color::black}) {
        const std::string name(to_string(color));
        Side& side = position.side(color);
        side.in_hand = count(name + "_in_hand", max_stones);
        for_each_word(name, [&](std::string_view word) {
            const std::optional<Point> point = rules.board.find(word);
            if (!point || position.occupied().contains(*point)) {
                throw InputError(
                    fmt::format("{} in '{}' is no empty point", in_quotes(word), name));
            }
            side.stones = side.stones.with(*point);
        });
    }
    found.text = to_string(rules.board, position);
    for_each_word("bans", [&](std::string_view word) {
        const std::string ban = std::string(ban_prefix) + printable(word);
        found.text += ' ' + ban;
        try {
            read_ban(rules, ban, position);
        } catch (const InputError& error) {
            found.bad_ban = error;
        }
    });
    if (found.diagram.owed > 0) found.text += ' ' + std::string(found.diagram.owed, 'x');
    return found;
}

Json diagram_json(const Rules& rules, const Diagram& diagram) {
    Json state = position_data(rules, diagram.position);
    state["captures_owed"] = diagram.owed;
    return state;
}

Json cures_json(const SectorGraph& graph, const Diagram& diagram) {
    Json cures{{"cure", nullptr}, {"other_cures", Json::array()}};
    for (const Diagram& cure : cures_for(graph, diagram)) {
        Json& place = cures["cure"].is_null() ? cures["cure"] : cures["other_cures"].emplace_back();
        place = diagram_json(graph.rules(), cure);
    }
    return cures;
}

/// Each slide or flight that would close a mill, and so could be the way back from a shuttle.
Json possible_bans(const Rules& rules, const Position& position) {
    Json bans = Json::array();
    if (rules.shuttle == Shuttle::allowed) return bans;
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

std::string list_databases(const Call& call) {
    Json list = Json::array();
    for (const auto& [name, database] : call.catalog.offers()) {
        const Rules& rules = database.rules();
        const std::optional<Variant> base = base_of(rules);
        const bool is_variant = base && with_limit_of(rules, base->rules) == rules;
        list.push_back(
            {{"name", name},
             {"variant", is_variant ? Json(base->rules.name) : Json()},
             {"rules", parse_json(moulin::to_json(rules))},
             {"board", board_json(rules.board)},
             {"start", to_string(rules.board, start_position(rules))},
             {"black_start", to_string(rules.board, start_position(rules, Color::black))},
             {"has_distances", database.has_distances()},
             {"sectors", database.graph().sectors().size()},
             {"solved_sectors", solved_sectors(database).size()},
             {"based_on", base ? Json(base->rules.name) : Json()},
             {"rule_list", rule_list(rules, base)},
             {"start_state", position_data(rules, start_position(rules))}});
    }
    return list.dump();
}

std::string describe_game(const Call& call) {
    const Database database = call.database();
    const Board& board = database.rules().board;
    const bool partial = call.flag("partial");
    const std::string start_text = call.text("position").value_or("");
    Situation situation =
        partial ? read_situation(database.graph(), start_text, "") : call.situation(database);
    Json refused;
    try {
        if (partial) play_moves(situation, call.text("moves").value_or(""));
    } catch (const InputError& error) {
        refused = call.error(error);
    }

    const Game& game = situation.game;
    const Position& start = game.positions().front();
    const Position& position = game.position();
    const bool ahead = call.flag("ahead");
    Json ending = ending_json(game, call.text("forfeit"));
    const std::vector<Move> legal =
        ending.is_null() ? situation.legal_moves() : std::vector<Move>();
    Json legal_data = Json::array();
    for (const Move& move : legal) {
        Json& data = legal_data.emplace_back(move_data(board, move));
        if (ahead) data["stones"] = stones_data(board, after(position, move));
    }
    Json object{
        {"start", to_string(board, start)},
        {"moves", to_json(board, game.moves())},
        {"position", to_string(board, position)},
        {"pending", to_json(board, situation.pending)},
        {"to_move", to_string(position.to_move)},
        {"mills", mills_data(board, position)},
        {"ending", std::move(ending)},
        {"first", to_string(start.to_move)},
        {"state", position_data(database.rules(), position)},
        {"last_move", game.moves().empty() ? Json() : move_data(board, game.moves().back())},
        {"legal", std::move(legal_data)},
        {"begun", situation.pending ? begun_data(game, *situation.pending) : Json()},
        {"numbering", numbering(game)},
        {"refused", std::move(refused)}};
    add_turn(object, situation);
    if (ahead) object["mill_steps"] = mill_steps(game, legal);
    return object.dump();
}

std::string describe_setup(const Call& call) {
    const Database database = call.database();
    const Rules& rules = database.rules();
    std::optional<Assembled> parts;
    if (call.has("to_move") || call.has("white") || call.has("black")) {
        if (call.has("position") || call.has("moves")) {
            throw InputError("give 'position' and 'moves', or the parts of a set-up, not both");
        }
        parts = assemble(rules, call);
    }
    const std::string text = parts ? parts->text : call.text("position").value_or("");
    Setup setup = parts ? Setup{parts->diagram.position, std::nullopt}
                        : read_position_or_game(rules, text, Notation::automatic).setup();
    Diagram diagram = parts ? parts->diagram : diagram_of(setup);
    const std::optional<InputError> fault =
        parts && parts->bad_ban ? parts->bad_ban : why_impossible(database.graph(), diagram);

    Json problem;
    Json ending;
    Json canonical;
    if (fault) {
        problem = call.error(*fault);
        problem.update(cures_json(database.graph(), diagram));
    } else {
        const Situation situation =
            read_situation(database.graph(), text, call.text("moves").value_or(""));
        setup = situation.setup();
        diagram = diagram_of(setup);
        ending = ending_json(situation.game, std::nullopt);
        if (!setup.pending) {
            canonical = to_string(rules.board, Symmetries(rules.board).canonical(setup.position));
        }
    }
    return Json{{"state", diagram_json(rules, diagram)},
                {"text", parts ? text : standing_text(rules.board, setup)},
                {"position", to_string(rules.board, setup.position)},
                {"canonical", std::move(canonical)},
                {"pending", to_json(rules.board, setup.pending)},
                {"ending", std::move(ending)},
                {"problem", std::move(problem)},
                {"possible_bans", possible_bans(rules, diagram.position)}}
        .dump();
}

}  // namespace

Routes game_routes() {
    return {
        {"/api/databases", {}, list_databases},
        {"/api/game", {"db", "position", "moves", "forfeit", "partial", "ahead"}, describe_game},
        {"/api/setup",
         {"db", "position", "moves", "white", "black", "to_move", "white_in_hand", "black_in_hand",
          "quiet_plies", "bans", "captures_owed"},
         describe_setup},
    };
}

}  // namespace moulin::api
