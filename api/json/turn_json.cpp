#include "api/json/turn_json.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "api/json/position_json.hpp"
#include "game/notation.hpp"

namespace moulin::api {
namespace {

Json banned_move(const Situation& situation) {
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

Json next_captures(const Situation& situation, const Move& pending) {
    const Game& game = situation.game;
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

void add_turn(Json& object, const Situation& situation) {
    const Rules& rules = situation.game.rules();
    if (rules.shuttle == Shuttle::banned) object["banned"] = banned_move(situation);
    if (rules.captures == Captures::one) return;
    object["captures_owed"] = situation.setup().owed;
    Json& victims = object["removable"] = Json::array();
    for (const Point point : capturable(rules, situation.setup()))
        victims.push_back(rules.board.name(point));
}

void add_begun(Json& object, const Situation& situation) {
    const Rules& rules = situation.game.rules();
    if (rules.captures == Captures::one && rules.shuttle == Shuttle::allowed) return;
    Json& begun = object["begun"];
    if (!situation.pending) return;
    const Setup setup = situation.setup();
    begun = move_data(rules.board, *situation.pending);
    begun["position"] = standing_text(rules.board, setup);
    begun["owed"] = setup.owed;
    begun["back"] = one_victim_back(rules.board, *situation.pending);
    begun["next"] = next_captures(situation, *situation.pending);
}

}  // namespace moulin::api
