#include "db/search/move_order.hpp"

#include <algorithm>
#include <utility>

#include "game/moves.hpp"

namespace moulin {
namespace {

/// The empty points on which the side could close a mill, counted up to two.
int open_mills(const Rules& rules, Side side, PointSet empty) {
    const bool anywhere = side.in_hand > 0 || may_fly(rules, side.stones.size(), side.in_hand);
    PointSet closing;
    for (const PointSet mill : rules.board.mills()) {
        const PointSet lacking = mill - side.stones;
        if (!empty.contains(lacking) || lacking.size() != 1) continue;
        const PointSet feeders = rules.board.neighbours(*lacking.begin()) & (side.stones - mill);
        if (anywhere || !feeders.empty()) closing |= lacking;
    }
    return std::min(closing.size(), 2);
}

int count_slides(const Board& board, PointSet stones, PointSet empty) {
    int slides = 0;
    for (const Point stone : stones) slides += (board.neighbours(stone) & empty).size();
    return slides;
}

/// Greater is better for the side that plays the move. The weights are about those with which
/// searches of the standard game read the fewest blocks.
int ordering_score(const Rules& rules, const Position& position, const Move& move) {
    const Position next = after(position, move);
    const PointSet empty = rules.board.points() - next.occupied();
    const int stones = (move.captures.empty() ? 0 : 1) + open_mills(rules, next.opponent, empty) -
                       2 * open_mills(rules, next.mover, empty);
    return 10 * stones + count_slides(rules.board, next.opponent.stones, empty) -
           count_slides(rules.board, next.mover.stones, empty);
}

}  // namespace

std::vector<Move> promising_moves(const Rules& rules, const Position& position) {
    const std::vector<Move> legal = legal_moves(rules, position);
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(legal.size());
    for (const Move& move : legal)
        order.emplace_back(-ordering_score(rules, position, move), order.size());
    std::sort(order.begin(), order.end());
    std::vector<Move> moves;
    moves.reserve(legal.size());
    for (const auto& [rank, place] : order) moves.push_back(legal[place]);
    return moves;
}

}  // namespace moulin
