#include "api/json/position_json.hpp"

#include <optional>
#include <string>
#include <utility>

#include "api/json/json_parts.hpp"
#include "game/bans.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin::api {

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

}  // namespace moulin::api
