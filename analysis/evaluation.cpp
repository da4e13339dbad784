#include "analysis/evaluation.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/lookahead.hpp"
#include "analysis/rater.hpp"
#include "db/blocks.hpp"

namespace moulin {
namespace {

/// Whether the value that was looked up is that of a game already won or lost.
bool is_final(const Database& database, const Position& position, Value value) {
    // A values-only database says 0 for every distance.
    return value.outcome != Outcome::draw && value.distance == 0 &&
           (database.has_distances() || ending_on_board(database.rules(), position));
}

/// Applies the move limit to the stored value of an unfinished position, or of one of its moves.
Evaluation judge(const Database& database, const Position& position, Value value) {
    if (value.outcome == Outcome::draw) return {};
    const auto distance =
        has_distance(database, position) ? std::optional(value.distance) : std::nullopt;
    const std::optional<int> limit = move_limit_in(database.rules(), position);
    if (limit && value.distance > *limit - position.quiet_plies) {
        return {Outcome::draw, std::nullopt, Spoilt{Cause::move_limit, value.outcome, distance}};
    }
    return {value.outcome, distance, std::nullopt};
}

}  // namespace

std::pair<Outcome, Outcome> outcome_bounds(const Evaluation& evaluation) {
    const bool is_open = evaluation.spoilt && !evaluation.spoilt->proved;
    return std::minmax(
        {evaluation.outcome, is_open ? evaluation.spoilt->outcome : evaluation.outcome});
}

bool is_mistake(const Evaluation& best, const Evaluation& played) {
    return outcome_bounds(played).second < outcome_bounds(best).first;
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

Evaluation detail::finished(Outcome outcome) {
    return {outcome, outcome == Outcome::draw ? std::nullopt : std::optional(0), std::nullopt};
}

Evaluation detail::from_lookup(const Database& database, const Position& position, Value value) {
    return is_final(database, position, value) ? finished(value.outcome)
                                               : judge(database, position, value);
}

detail::Prospect detail::prospect_of(const Database& database, const Position& position,
                                     const Move& move, Value next_value) {
    if (next_value.outcome == Outcome::draw) return {move, {}, {}};
    const bool ends = is_final(database, after(position, move), next_value);
    const int next_distance = ends ? 0 : std::max(next_value.distance, 1);
    // Unlike `value_of_move`, this keeps a value that is past the limit, to report it as spoilt.
    const bool restarts = database.rules().metric == Metric::capture && !is_quiet(move);
    const Value value{-next_value.outcome, restarts ? 1 : next_distance + 1};
    return {move, judge(database, position, value), value, next_distance};
}

std::vector<detail::Prospect> detail::look_ahead(const Database& database, const Position& position,
                                                 std::span<const Move> moves) {
    std::vector<Position> successors;
    for (const Move& move : moves) successors.push_back(after(position, move));
    std::vector<Prospect> prospects;
    for (const Value next_value : database.lookup(successors)) {
        prospects.push_back(prospect_of(database, position, moves[prospects.size()], next_value));
    }
    return prospects;
}

std::vector<Position> detail::successors_of(const Rules& rules,
                                            std::span<const Position> positions) {
    std::vector<Position> successors;
    for (const Position& from : positions) {
        for (const Move& move : legal_moves(rules, from)) successors.push_back(after(from, move));
    }
    return successors;
}

void detail::prefetch_moves(const Database& database, std::span<const Position> positions,
                            std::span<const Position> also) {
    if (!Blocks(database).prefetches()) return;
    for (const Position& position : positions) database.graph().check(position);
    std::vector<Position> wanted = successors_of(database.rules(), positions);
    wanted.insert(wanted.begin(), also.begin(), also.end());
    Blocks(database).prefetch(wanted);
}

}  // namespace moulin
