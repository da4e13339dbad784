#include "analysis/evaluation.hpp"

#include "analysis/lookahead.hpp"
#include "analysis/rating.hpp"
#include "db/manifest.hpp"

namespace moulin {
namespace {

Evaluation finished(Outcome outcome) {
    return {outcome, outcome == Outcome::draw ? std::nullopt : std::optional(0), std::nullopt};
}

/// The result if the game is over, whatever its history.
std::optional<Outcome> result(const Database& database, const Position& position) {
    database.graph().check(position);
    const Rules& rules = database.rules();
    if (const auto ending = ending_on_board(rules, position)) return ending->outcome;
    if (rules.move_limit && position.quiet_plies >= *rules.move_limit) return Outcome::draw;
    return std::nullopt;
}

}  // namespace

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
    if (const auto outcome = result(database, position)) return finished(*outcome);
    return detail::judge(database, position, database.lookup(position));
}

std::vector<Evaluation> evaluate(const Database& database, std::span<const Position> positions) {
    std::vector<Evaluation> evaluations(positions.size());
    std::vector<Position> open;
    std::vector<bool> over(positions.size());
    open.reserve(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (const auto outcome = result(database, positions[i])) {
            evaluations[i] = finished(*outcome);
            over[i] = true;
        } else {
            open.push_back(positions[i]);
        }
    }
    const std::vector<Value> values = database.lookup(open);
    auto value = values.begin();
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!over[i]) evaluations[i] = detail::judge(database, positions[i], *value++);
    }
    return evaluations;
}

Evaluation evaluate(const Database& database, const Game& game) {
    require_rules(database.folder(), database.rules(), game.rules());
    database.graph().check(game.position());
    if (const auto ending = game.ending()) return finished(ending->outcome);
    const Evaluation fresh = evaluate(database, game.position());
    if (fresh.outcome == Outcome::draw || !detail::has_repeated(game)) return fresh;

    const Evaluation best = rate_moves(database, game).front().evaluation;
    if (best.outcome != Outcome::draw) return best;
    return {Outcome::draw, std::nullopt, Spoilt{Cause::repetition, fresh.outcome, fresh.distance}};
}

Evaluation evaluate(const Database& database, const Situation& situation) {
    if (!situation.pending) return evaluate(database, situation.game);
    const std::vector<RatedMove> captures = rate_moves(database, situation);
    return captures.empty() ? evaluate(database, situation.game) : captures.front().evaluation;
}

}  // namespace moulin
