#include "analysis/lookahead.hpp"

#include <algorithm>

#include "db/blocks.hpp"

namespace moulin::detail {

Prospect prospect_of(const Database& database, const Move& move, const Position& next,
                     Value next_value) {
    if (next_value.outcome == Outcome::draw) return {move, {}, {}};
    if (!is_final(database, next, next_value))
        next_value.distance = std::max(next_value.distance, 1);
    // Unlike `value_of_move`, this keeps a value that is past the limit, to report it as spoilt.
    const bool restarts = database.rules().metric == Metric::capture && !is_quiet(move);
    return {move, {-next_value.outcome, restarts ? 1 : next_value.distance + 1}, next_value};
}

Prospect look_ahead(const Database& database, const Position& position, const Move& move) {
    const Position next = after(position, move);
    return prospect_of(database, move, next, database.lookup(next));
}

std::vector<Prospect> look_ahead(const Database& database, const Position& position,
                                 std::span<const Move> moves) {
    std::vector<Position> successors;
    successors.reserve(moves.size());
    for (const Move& move : moves) successors.push_back(after(position, move));
    const std::vector<Value> sequels = database.lookup(successors);

    std::vector<Prospect> prospects;
    prospects.reserve(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        prospects.push_back(prospect_of(database, moves[i], successors[i], sequels[i]));
    }
    return prospects;
}

std::vector<Position> successors_of(const Rules& rules, const Position& position) {
    std::vector<Position> successors;
    for (const Move& move : legal_moves(rules, position)) {
        successors.push_back(after(position, move));
    }
    return successors;
}

void prefetch_moves(const Database& database, std::span<const Position> positions,
                    std::span<const Position> also) {
    if (!Blocks(database).prefetches()) return;
    std::vector<Position> wanted(also.begin(), also.end());
    for (const Position& position : positions) {
        database.graph().check(position);
        const std::vector<Position> successors = successors_of(database.rules(), position);
        wanted.insert(wanted.end(), successors.begin(), successors.end());
    }
    Blocks(database).prefetch(wanted);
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

}  // namespace moulin::detail
