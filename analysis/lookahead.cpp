#include "analysis/lookahead.hpp"

#include <algorithm>

namespace moulin::detail {

Prospect look_ahead(const Database& database, const Position& position, const Move& move) {
    const Rules& rules = database.rules();
    const Position next = after(position, move);
    Value sequel = database.lookup(next);
    if (sequel.outcome == Outcome::draw) return {move, {}, {}};
    if (!is_final(database, next, sequel)) sequel.distance = std::max(sequel.distance, 1);
    // Unlike `value_of_move`, this keeps a value that is past the limit, to report it as spoilt.
    const bool restarts = rules.metric == Metric::capture && !is_quiet(move);
    return {move, {-sequel.outcome, restarts ? 1 : sequel.distance + 1}, sequel};
}

Evaluation judge(const Database& database, const Position& position, Value value) {
    if (value.outcome == Outcome::draw) return {};
    const auto distance =
        has_distance(database, position) ? std::optional(value.distance) : std::nullopt;
    if (beyond_limit(database.rules(), position, value)) {
        return {Outcome::draw, std::nullopt, Spoilt{Cause::move_limit, value.outcome, distance}};
    }
    return {value.outcome, distance, std::nullopt};
}

bool has_repeated(const Game& game) {
    for (auto past = game.positions().rbegin(); past != game.positions().rend(); ++past) {
        if (past->quiet_plies == 0) break;
        if (game.occurrences(*past) >= 2) return true;
    }
    return false;
}

}  // namespace moulin::detail
