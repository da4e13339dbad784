#include "play/estimate.hpp"

#include <array>

#include "analysis/reasons.hpp"

namespace moulin {
namespace {

struct Weights {
    int stone;
    int slide;
    std::array<int, 4> line;  ///< For a line that only one side is on, by its stones there.
    int own_threat;
    int enemy_threat;
    int enemy_fork;  ///< Added to that if the enemy has two threats.
};

// From a logistic fit to the solved standard game: which of two positions has the better value.
constexpr Weights while_placing{60, 15, {0, 35, 80, 60}, 85, 5, 35};
constexpr Weights while_sliding{95, 15, {0, 10, 20, 25}, 125, 80, 45};

int free_slides(const Board& board, PointSet stones, PointSet occupied) {
    int slides = 0;
    for (const Point stone : stones) slides += (board.neighbours(stone) - occupied).size();
    return slides;
}

int line_score(const Board& board, const Position& position, const Weights& weights) {
    int score = 0;
    for (const PointSet mill : board.mills()) {
        const PointSet own = mill & position.mover.stones;
        const PointSet enemy = mill & position.opponent.stones;
        if (own.empty() == enemy.empty()) continue;
        score += enemy.empty() ? weights.line[own.size()] : -weights.line[enemy.size()];
    }
    return score;
}

int threat_score(const Rules& rules, const Position& position, const Weights& weights) {
    const PointSet own = mill_threats(rules, position, position.to_move);
    const int enemy = mill_threats(rules, position, other(position.to_move)).size();
    return (own.empty() ? 0 : weights.own_threat) - (enemy > 0 ? weights.enemy_threat : 0) -
           (enemy > 1 ? weights.enemy_fork : 0);
}

}  // namespace

int estimate(const Rules& rules, const Position& position, Judgement judgement) {
    const int stones = position.mover.total() - position.opponent.total();
    const int slides = free_slides(rules.board, position.mover.stones, position.occupied()) -
                       free_slides(rules.board, position.opponent.stones, position.occupied());
    if (judgement == Judgement::material) return 100 * stones + slides;

    const Weights& weights = position.mover.in_hand > 0 ? while_placing : while_sliding;
    return weights.stone * stones + weights.slide * slides +
           line_score(rules.board, position, weights) + threat_score(rules, position, weights);
}

}  // namespace moulin
