#include "db/search/ban_search.hpp"

#include <algorithm>
#include <functional>

#include "db/blocks.hpp"
#include "db/search/search_results.hpp"
#include "game/moves.hpp"

namespace moulin {
namespace {

constexpr std::size_t max_known_bounds = 1 << 14;

/// The greatest score from `least` to `most` for which `holds` is true. It must be for `least`.
template <class Holds>
int greatest_score(int least, int most, Holds holds) {
    while (least < most) {
        // The outcome comes first, for it often settles the distance too.
        int middle = least + (most - least + 1) / 2;
        if (least <= 0 && most >= 0) middle = most > 0 ? 1 : 0;
        if (holds(middle)) {
            least = middle;
        } else {
            most = middle - 1;
        }
    }
    return least;
}

}  // namespace

Value BanSearch::value(const Position& position) {
    const auto holds = [&](Score target) { return reaches(position, target); };
    if (!database_.has_distances()) {
        return {static_cast<Outcome>(greatest_score(-1, 1, holds)), 0};
    }
    // Most bans change nothing.
    const Score stored = score_of(database_.lookup(without_bans(position)));
    if (!holds(stored)) return value_with(greatest_score(-top_score, stored - 1, holds));
    if (!holds(stored + 1)) return value_with(stored);
    return value_with(greatest_score(stored + 1, top_score, holds));
}

Value BanSearch::best_exit(const Position& position, Value least, Value most) {
    const auto holds = [&](Score target) { return some_move_reaches(position, target, true); };
    if (holds(score_of(most))) return most;
    if (rules_.metric == Metric::end) {
        return value_with(greatest_score(score_of(least), score_of(most) - 1, holds));
    }
    const bool draws = least.outcome == Outcome::draw || (most.outcome == Outcome::win && holds(0));
    return draws ? Value() : Value{Outcome::loss, 1};
}

bool BanSearch::reaches(Position position, Score target) {
    if (target <= -top_score || target > top_score) return target < 0;
    for (const Color color : {Color::white, Color::black}) {
        position.ban(color) = ban_in_force(rules_.board, position, color);
    }
    if (!position.mover_ban || !position.opponent_ban) {
        const Value stored = database_.lookup(without_bans(position));
        const bool enough = score_of(stored) >= target;
        if (enough ? !position.mover_ban : !position.opponent_ban) return enough;
        // The banned move captures, so it is not the best one if the next capture is further off.
        if (enough && rules_.metric == Metric::capture && stored.distance > 1) return true;
        return some_move_reaches(position, target, false);
    }

    const std::tuple key(stones_key(position), *position.mover_ban, *position.opponent_ban);
    if (known_.size() >= max_known_bounds) known_.clear();
    if (const ScoreBounds known = known_[key]; known.decide(target)) return target <= known.least;
    const bool enough = some_move_reaches(position, target, false);
    known_[key].narrow(target, enough);
    return enough;
}

bool BanSearch::some_move_reaches(const Position& position, Score target, bool only_exits) {
    if (ply_ == moves_.size()) moves_.emplace_back();
    std::vector<Move>& moves = moves_[ply_];
    legal_moves(rules_, position, moves);
    if (moves.empty()) {
        return score_of({ending_on_board(rules_, position).value().outcome, 0}) >= target;
    }
    if (only_exits) std::erase_if(moves, is_quiet);
    // Captures most often reach the target, so they go first; shuttles cost most, so go last.
    const auto shuttles =
        std::partition(moves.begin(), moves.end(), std::not_fn(&Move::bans_return));
    std::partition(moves.begin(), shuttles, std::not_fn(is_quiet));
    if (const Blocks blocks(database_); blocks.prefetches()) {
        std::vector<Position> successors;
        successors.reserve(moves.size());
        for (const Move& move : moves) successors.push_back(without_bans(after(position, move)));
        blocks.prefetch(successors);
    }

    ++ply_;
    const bool enough = std::ranges::any_of(
        moves, [&](const Move& move) { return move_reaches(position, move, target); });
    --ply_;
    return enough;
}

/// The reverse of `value_of_move`: a move fails if the opponent then reaches a certain score.
bool BanSearch::move_reaches(const Position& position, const Move& move, Score target) {
    const auto [outcome, distance] = value_with(target);
    Score refuting = 0;
    if (rules_.metric == Metric::capture && !is_quiet(move)) {
        if (target >= top_score || target <= 1 - top_score) return target < 0;
        refuting = outcome == Outcome::win ? 0 : 1;
    } else {
        const int limit = move_limit_in(rules_, position).value_or(top_score - 1);
        if (outcome == Outcome::win) {
            refuting = score_of({Outcome::loss, std::min(distance, limit)});
        } else {
            const int too_soon = outcome == Outcome::draw ? limit : std::min(distance - 1, limit);
            refuting = score_of({Outcome::win, too_soon - 1});
        }
    }
    return !reaches(after(position, move), refuting);
}

}  // namespace moulin
