#pragma once

#include "analysis/random.hpp"
#include "analysis/rater.hpp"
#include "play/search.hpp"

namespace moulin::test {

/// A perfect move that sets no trap: any of those with the best value, distance and forced gain.
[[nodiscard]] inline Move plain_move(const Database& database, const Game& game, Random& random) {
    return Rater(database, {.seed = random.next()}).best_move(game).move;
}

/// Any of the best moves by a search of that depth.
[[nodiscard]] inline Move searched_move(const Game& game, int depth, Random& random) {
    std::vector<Move> moves = game.legal_moves();
    random.shuffle(moves);
    return search_move(game, moves, depth, Judgement::positional);
}

}  // namespace moulin::test
