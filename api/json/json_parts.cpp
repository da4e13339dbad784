#include "api/json/json_parts.hpp"

#include "game/bans.hpp"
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

Json ban_data(const Board& board, Color color, Ban ban) {
    return {{"side", to_string(color)},
            {"move", banned_move(board, ban)},
            {"from", board.name(ban.from)},
            {"to", board.name(ban.to)}};
}

void add_turn(Json& object, const Situation& situation) {
    const Rules& rules = situation.game.rules();
    object["banned"] = ban_on_next_move(situation);
    object["captures_owed"] = situation.setup().owed;
    object["removable"] = point_names(rules.board, capturable(rules, situation.setup()));
}

Json numbering(const Game& game) {
    const Record record = record_of(game);
    Json plies = Json::array();
    for (std::size_t ply = 0; ply <= record.moves.size(); ++ply) {
        plies.push_back(
            {{"side", to_string(record.side(ply))}, {"number", record.move_number(ply)}});
    }
    return plies;
}

}  // namespace moulin::api
