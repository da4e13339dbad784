#include "game/situation.hpp"

#include <algorithm>
#include <utility>

#include "game/error.hpp"

namespace moulin {

Situation::Situation(Game whole_turns) : game(std::move(whole_turns)) {}

Situation::Situation(const Rules& rules, const Setup& start)
    : game(rules, start.position), pending(start.pending) {}

std::vector<Move> Situation::legal_moves() const {
    std::vector<Move> moves = game.legal_moves();
    std::erase_if(moves, [now = setup()](const Move& move) { return !now.allows(move); });
    return moves;
}

void Situation::play(const Move& move) {
    if (!setup().allows(move)) throw InputError("the move is not legal: a capture is owed");
    const auto completes = [&](const Move& turn) {
        return turn.victim && turn.from == move.from && turn.to == move.to;
    };
    if (!pending && !move.victim && std::ranges::any_of(game.legal_moves(), completes)) {
        pending = move;
        return;
    }
    game.play(move);
    pending.reset();
}

bool owes_capture(const Rules& rules, const Position& position, const Move& move) {
    return closes_mill(rules, position, move) &&
           !removable(rules, position.opponent.stones).empty();
}

}  // namespace moulin
