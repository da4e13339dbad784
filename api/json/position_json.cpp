#include "api/json/position_json.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/json/json_parts.hpp"
#include "game/bans.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "records/record.hpp"

namespace moulin::api {
namespace {

Json ban_on_next_move(const Situation& situation) {
    const Board& board = situation.game.rules().board;
    const Position& position = situation.game.position();
    const std::optional<Ban> ban = ban_in_force(board, position, position.to_move);
    if (!ban || situation.pending || situation.game.ending()) return nullptr;
    Json object = ban_data(board, position.to_move, *ban);
    object["code"] = "shuttle_banned";
    object["reason"] = "a stone that has gone from one mill into another may not go straight back";
    return object;
}

/// The pending move before its last victim, or null if it has none.
Json one_victim_back(const Board& board, const Move& pending) {
    Move shorter{pending.from, pending.to};
    Json name;
    pending.for_each_victim([&](Point victim) {
        name = to_string(board, shorter);
        shorter = shorter.taking(victim);
    });
    return name;
}

Json next_captures(const Game& game, const Move& pending) {
    const Board& board = game.rules().board;
    const std::vector<Move> legal = game.legal_moves();
    Json next = Json::array();
    for (const Point victim : capturable(game.rules(), game.position(), pending)) {
        const Move longer = pending.taking(victim);
        std::vector<Move> reached;
        complete_turn(game.rules(), game.position(), longer, reached);
        // A turn has one name, whichever order its victims were taken in.
        Json turns = Json::array();
        for (const Move& turn : legal) {
            if (std::ranges::count(reached, turn) > 0) turns.push_back(to_string(board, turn));
        }
        next.push_back({{"victim", board.name(victim)},
                        {"move", to_string(board, longer)},
                        {"turns", std::move(turns)}});
    }
    return next;
}

}  // namespace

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

void add_restrictions(Json& object, const Rules& rules, const Position& position) {
    Json& bans = object["bans"] = Json::array();
    for (const Color color : {Color::white, Color::black}) {
        const std::optional<Ban> ban = ban_in_force(rules.board, position, color);
        if (ban) bans.push_back(ban_data(rules.board, color, *ban));
    }
    object["move_limit"] = or_null(move_limit_in(rules, position));
}

Json stones_data(const Board& board, const Position& position) {
    Json stones = Json::object();
    for (const Color color : {Color::white, Color::black}) {
        for (const Point point : position.side(color).stones) {
            stones[board.name(point)] = to_string(color);
        }
    }
    return stones;
}

Json mills_data(const Board& board, const Position& position) {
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

Json ban_data(const Board& board, Color color, Ban ban) {
    return {{"side", to_string(color)},
            {"move", banned_move(board, ban)},
            {"from", board.name(ban.from)},
            {"to", board.name(ban.to)}};
}

Json move_data(const Board& board, const Move& move) {
    Json victims = Json::array();
    move.for_each_victim([&](Point victim) { victims.push_back(board.name(victim)); });
    return {{"move", to_string(board, move)},
            {"step", to_string(board, Move{move.from, move.to})},
            {"from", move.from ? Json(board.name(*move.from)) : Json()},
            {"to", board.name(move.to)},
            {"victims", std::move(victims)}};
}

void add_turn(Json& object, const Situation& situation) {
    const Rules& rules = situation.game.rules();
    object["banned"] = ban_on_next_move(situation);
    object["captures_owed"] = situation.setup().owed;
    Json& victims = object["removable"] = Json::array();
    for (const Point point : capturable(rules, situation.setup()))
        victims.push_back(rules.board.name(point));
}

Json begun_data(const Game& game, const Move& pending) {
    const Rules& rules = game.rules();
    const Setup setup{game.position(), pending, captures_owed(rules, game.position(), pending)};
    Json begun = move_data(rules.board, pending);
    begun["position"] = standing_text(rules.board, setup);
    begun["state"] = position_data(rules, setup.standing());
    begun["mills"] = mills_data(rules.board, setup.standing());
    begun["owed"] = setup.owed;
    begun["back"] = one_victim_back(rules.board, pending);
    begun["next"] = next_captures(game, pending);
    return begun;
}

Json numbering(const Game& game) {
    const Record record = record_of(game);
    Json plies = Json::array();
    for (std::size_t ply = 0; ply <= record.moves.size(); ++ply) {
        Json& entry = plies.emplace_back();
        entry["side"] = to_string(record.side(ply));
        entry["number"] = record.move_number(ply);
    }
    return plies;
}

}  // namespace moulin::api
