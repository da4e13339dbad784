#include "api/json/json.hpp"

#include "game/bans.hpp"
#include "game/options/board_file.hpp"
#include "game/words.hpp"
#include "records/record.hpp"

namespace moulin::api {

void add_restrictions(Json& object, const Rules& rules, const Position& position) {
    Json& bans = object["bans"] = Json::array();
    for (const Color color : {Color::white, Color::black}) {
        const std::optional<Ban> ban = ban_in_force(rules.board, position, color);
        if (ban) bans.push_back(ban_data(rules.board, color, *ban));
    }
    object["move_limit"] = or_null(move_limit_in(rules, position));
}

Json ban_data(const Board& board, Color color, Ban ban) {
    return {{"side", to_string(color)},
            {"move", banned_move(board, ban)},
            {"from", board.name(ban.from)},
            {"to", board.name(ban.to)}};
}

void add_turn(Json& object, const Situation& situation) {
    const Rules& rules = situation.game.rules();
    const Setup setup = situation.setup();
    const Color side = setup.position.to_move;
    const std::optional<Ban> ban = ban_in_force(rules.board, setup.position, side);
    Json& banned = object["banned"];
    if (ban && !setup.pending && !situation.game.ending()) {
        banned = ban_data(rules.board, side, *ban);
        banned["code"] = "shuttle_banned";
        banned["reason"] =
            "a stone that has gone from one mill into another may not go straight back";
    }
    object["captures_owed"] = setup.owed;
    object["removable"] = point_names(rules.board, capturable(rules, setup));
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

Json provenance(const Rules& rules) {
    return {{"rules", parse_json(board_file_text(rules, /*every_rule=*/true))},
            {"version", MOULIN_VERSION}};
}

}  // namespace moulin::api
