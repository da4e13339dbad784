#include "game/game.hpp"

#include <algorithm>
#include <utility>

#include "game/error.hpp"

namespace moulin {

Game::Game(Rules rules, const Position& start) : rules_(std::move(rules)) {
    enter(start);
}

std::optional<Ending> Game::ending() const {
    if (const auto ending = ending_on_board(rules_, position())) return ending;
    if (is_out_of_plies(rules_, position())) return Ending{Cause::move_limit, Outcome::draw};
    if (occurrences(position()) >= 3) return Ending{Cause::repetition, Outcome::draw};
    return std::nullopt;
}

std::vector<Move> Game::legal_moves() const {
    return ending() ? std::vector<Move>() : moulin::legal_moves(rules_, position());
}

int Game::occurrences(const Position& position) const {
    const auto found = occurrences_.find(key_of(position));
    return found == occurrences_.end() ? 0 : found->second;
}

void Game::play(const Move& move) {
    const std::vector<Move> legal = legal_moves();
    if (legal.empty()) throw InputError("the game is over", "game_over");
    const auto found = std::find(legal.begin(), legal.end(), move);
    if (found == legal.end()) throw InputError("the move is not legal");
    enter(after(position(), *found));
    moves_.push_back(*found);
}

void Game::undo() {
    if (moves_.empty()) return;
    const auto entry = occurrences_.find(key_of(position()));
    if (entry->second == 2) repeated_.pop_back();
    if (--entry->second == 0) occurrences_.erase(entry);
    moves_.pop_back();
    positions_.pop_back();
    first_repeated_.pop_back();
}

Game::Key Game::key_of(const Position& position) {
    return {position.mover.stones.bits(), position.opponent.stones.bits(), position.mover.in_hand,
            position.opponent.in_hand, position.to_move};
}

void Game::enter(const Position& position) {
    // No position from before a capture or a placement can recur.
    const bool goes_on = !positions_.empty() && position.quiet_plies > 0;
    first_repeated_.push_back(goes_on ? first_repeated_.back() : repeated_.size());
    if (++occurrences_[key_of(position)] == 2) repeated_.push_back(position);
    positions_.push_back(position);
}

}  // namespace moulin
