#include "analysis/evaluation.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/lookahead.hpp"
#include "analysis/rater.hpp"

namespace moulin {

std::pair<Outcome, Outcome> outcome_bounds(const Evaluation& evaluation) {
    const bool is_open = evaluation.spoilt && !evaluation.spoilt->proved;
    return std::minmax(
        {evaluation.outcome, is_open ? evaluation.spoilt->outcome : evaluation.outcome});
}

bool is_mistake(const Evaluation& best, const Evaluation& played) {
    return outcome_bounds(played).second < outcome_bounds(best).first;
}

Evaluation detail::from_lookup(const Database& database, const Position& position, Value value) {
    return is_final(database, position, value) ? finished(value.outcome)
                                               : judge(database, position, value);
}

bool has_distance(const Database& database, const Position& position) {
    if (!database.has_distances()) return false;
    const Rules& rules = database.rules();
    const Side mover = position.mover;
    if (rules.metric == Metric::end || mover.in_hand == 0) return true;
    if (!may_slide(rules, mover.in_hand) || mover.stones.empty()) return false;
    if (may_fly(rules, mover.stones.size(), mover.in_hand)) return true;
    PointSet reachable;
    for (const Point stone : mover.stones) reachable |= rules.board.neighbours(stone);
    return !position.occupied().contains(reachable);
}

Evaluation evaluate(const Database& database, const Position& position) {
    if (!is_out_of_plies(database.rules(), position)) {
        return detail::from_lookup(database, position, database.lookup(position));
    }
    database.graph().check(position);
    const auto ending = ending_on_board(database.rules(), position);
    return detail::finished(ending ? ending->outcome : Outcome::draw);
}

std::vector<Evaluation> evaluate(const Database& database, std::span<const Position> positions) {
    const Rules& rules = database.rules();
    const auto is_late = [&](const Position& position) { return is_out_of_plies(rules, position); };
    // Copying a large batch costs much memory, and is seldom needed.
    const bool some_are_late = std::ranges::any_of(positions, is_late);
    std::vector<Position> in_time;
    if (some_are_late) std::ranges::remove_copy_if(positions, std::back_inserter(in_time), is_late);
    const std::vector<Value> values = database.lookup(some_are_late ? in_time : positions);

    std::vector<Evaluation> evaluations;
    evaluations.reserve(positions.size());
    auto value = values.begin();
    for (const Position& position : positions) {
        evaluations.push_back(is_late(position)
                                  ? evaluate(database, position)
                                  : detail::from_lookup(database, position, *value++));
    }
    return evaluations;
}

Evaluation evaluate(const Database& database, const Game& game) {
    return Rater(database).evaluate(game);
}

Evaluation evaluate(const Database& database, const Situation& situation) {
    return Rater(database).evaluate(situation.game, situation.pending);
}

}  // namespace moulin
