#include "game/game.hpp"

#include <algorithm>
#include <utility>

#include "game/error.hpp"

namespace moulin {

Game::Game(const Rules& rules) : Game(rules, start_position(rules)) {}

Game::Game(Rules rules, const Position& start) : rules_(std::move(rules)), positions_{start} {}

std::optional<Ending> Game::ending() const {
    if (const auto ending = ending_on_board(rules_, position())) return ending;
    if (rules_.move_limit && position().quiet_plies >= *rules_.move_limit) {
        return Ending{Cause::move_limit, Outcome::draw};
    }
    if (occurrences(position()) >= 3) return Ending{Cause::repetition, Outcome::draw};
    return std::nullopt;
}

std::vector<Move> Game::legal_moves() const {
    return ending() ? std::vector<Move>() : moulin::legal_moves(rules_, position());
}

int Game::occurrences(const Position& position) const {
    int count = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views.
    for (auto past = positions_.rbegin(); past != positions_.rend(); ++past) {
        if (past->mover == position.mover && past->opponent == position.opponent &&
            past->to_move == position.to_move) {
            ++count;
        }
        if (past->quiet_plies == 0) break;  // Nothing before a capture or placement comes back.
    }
    return count;
}

void Game::play(const Move& move) {
    const std::vector<Move> legal = legal_moves();
    if (legal.empty()) throw InputError("the game is over");
    if (std::find(legal.begin(), legal.end(), move) == legal.end()) {
        throw InputError("the move is not legal");
    }
    positions_.push_back(after(position(), move));
    moves_.push_back(move);
}

void Game::undo() {
    if (moves_.empty()) return;
    moves_.pop_back();
    positions_.pop_back();
}

}  // namespace moulin
