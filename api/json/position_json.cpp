#include "api/json/position_json.hpp"

#include <optional>
#include <string>
#include <utility>

#include "game/bans.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin::api {

Json position_data(const Rules& rules, const Position& position) {
    const Board& board = rules.board;
    Json stones = Json::object();
    Json hands = Json::object();
    for (const Color color : {Color::white, Color::black}) {
        const Side& side = position.side(color);
        for (const Point point : side.stones) stones[board.name(point)] = to_string(color);
        hands.emplace(std::string(to_string(color)), side.in_hand);
    }
    Json object{{"stones", std::move(stones)},
                {"to_move", to_string(position.to_move)},
                {"in_hand", std::move(hands)},
                {"quiet_plies", position.quiet_plies}};
    add_restrictions(object, rules, position);
    return object;
}

void add_restrictions(Json& object, const Rules& rules, const Position& position) {
    if (rules.shuttle == Shuttle::banned) {
        Json& bans = object["bans"] = Json::array();
        for (const Color color : {Color::white, Color::black}) {
            const std::optional<Ban> ban = ban_in_force(rules.board, position, color);
            if (ban) bans.push_back(ban_data(rules.board, color, *ban));
        }
    }
    if (rules.endgame_limit) object["move_limit"] = or_null(move_limit_in(rules, position));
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
