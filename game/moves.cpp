#include "game/moves.hpp"

#include <algorithm>
#include <utility>

namespace moulin {
namespace {

std::optional<Ending> decided(const Rules& rules, const Position& position) {
    if (position.mover.total() < min_stones) return Ending{Cause::two_stones, Outcome::loss};
    if (position.opponent.total() < min_stones) return Ending{Cause::two_stones, Outcome::win};
    if (rules.first_mill_wins) {
        const auto has_mill = [&](Side side) { return !rules.board.in_mills(side.stones).empty(); };
        if (has_mill(position.opponent)) return Ending{Cause::mill, Outcome::loss};
        if (has_mill(position.mover)) return Ending{Cause::mill, Outcome::win};
    }
    return std::nullopt;
}

/// Calls visit(from, destinations) for the hand, where `from` is none, and for each stone.
template <class Visit>
void for_each_origin(const Rules& rules, const Position& position, Visit visit) {
    const Side mover = position.mover;
    const PointSet empty = rules.board.points() - position.occupied();
    if (mover.in_hand > 0) visit(std::optional<Point>(), empty);
    if (!may_slide(rules, mover.in_hand)) return;
    const bool flies = may_fly(rules, mover.stones.size(), mover.in_hand);
    const std::optional<Ban> ban = ban_in_force(rules.board, position, position.to_move);
    for (const Point from : mover.stones) {
        const PointSet open = flies ? empty : empty & rules.board.neighbours(from);
        visit(std::optional(from), ban && ban->from == from ? open.without(ban->to) : open);
    }
}

PointSet stones_after(const Position& position, const Move& move) {
    const PointSet stones = position.mover.stones.with(move.to);
    return move.from ? stones.without(*move.from) : stones;
}

std::uint64_t count_leaves(const Rules& rules, const Position& position, int depth,
                           std::vector<std::vector<Move>>& lists) {
    std::vector<Move>& moves = lists[depth - 1];
    legal_moves(rules, position, moves);
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Move& move : moves) {
        leaves += count_leaves(rules, after(position, move), depth - 1, lists);
    }
    return leaves;
}

PointSet threats_under(const std::optional<Ban>& ban, const Rules& rules, Side side,
                       PointSet enemy) {
    const bool flies = may_fly(rules, side.stones.size(), side.in_hand);
    PointSet threats;
    for (const PointSet mill : rules.board.mills()) {
        const PointSet gap = mill - side.stones;
        if (!(gap & enemy).empty() || gap == mill || gap.size() != 1) continue;
        PointSet helpers = side.stones - mill;
        if (!flies) helpers = helpers & rules.board.neighbours(*gap.begin());
        if (ban && gap.contains(ban->to)) helpers = helpers.without(ban->from);
        if (side.in_hand > 0 || !helpers.empty()) threats |= gap;
    }
    return threats;
}

}  // namespace

std::optional<Ending> ending_on_board(const Rules& rules, const Position& position) {
    if (const auto ending = decided(rules, position)) return ending;
    if (position.occupied() == rules.board.points()) {
        const bool drawn = rules.full_board == FullBoard::draw;
        return Ending{Cause::full_board, drawn ? Outcome::draw : Outcome::loss};
    }
    if (position.mover.in_hand > 0) return std::nullopt;
    PointSet reachable;
    for_each_origin(rules, position, [&](auto /*from*/, PointSet to) { reachable |= to; });
    if (reachable.empty()) return Ending{Cause::blocked, Outcome::loss};
    return std::nullopt;
}

bool closes_mill(const Rules& rules, const Position& position, const Move& move) {
    return rules.board.mill_at(move.to, stones_after(position, move));
}

bool brings_ban(const Rules& rules, const Position& position, const Move& move) {
    return rules.shuttle == Shuttle::banned && move.from &&
           rules.board.mill_at(*move.from, position.mover.stones) &&
           closes_mill(rules, position, move);
}

int captures_owed(const Rules& rules, const Position& position, const Move& begun) {
    const int mills = rules.board.mills_at(begun.to, stones_after(position, begun));
    const int earned = rules.captures == Captures::one ? std::min(mills, 1) : mills;
    const int to_the_end = position.opponent.total() - (min_stones - 1);
    // Only stones that are never taken from a mill can run out before the board's do.
    const PointSet enemy = position.opponent.stones;
    const bool guarded = rules.first_mill_wins || rules.mill_capture == MillCapture::never;
    const int at_risk = (guarded ? removable(rules, enemy) : enemy).size();
    return std::max(0, std::min({earned, to_the_end, at_risk}) - begun.captures.size());
}

PointSet capturable(const Rules& rules, const Position& position, const Move& begun) {
    if (captures_owed(rules, position, begun) == 0) return {};
    return removable(rules, position.opponent.stones - begun.victims());
}

void complete_turn(const Rules& rules, const Position& position, const Move& begun,
                   std::vector<Move>& turns) {
    std::vector<Move> found{begun};
    for (int owed = captures_owed(rules, position, begun); owed > 0; --owed) {
        for (const Move& move : std::exchange(found, {})) {
            for (const Point victim : capturable(rules, position, move)) {
                found.push_back(move.taking(victim));
            }
        }
        std::ranges::stable_sort(found, {}, [](const Move& move) { return move.victims().bits(); });
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }
    turns.insert(turns.end(), found.begin(), found.end());
}

std::optional<Ban> ban_in_force(const Board& board, const Position& position, Color color) {
    const std::optional<Ban>& ban = position.ban(color);
    if (!ban) return std::nullopt;
    const PointSet stones = position.side(color).stones;
    const bool closes = stones.contains(ban->from) && !position.occupied().contains(ban->to) &&
                        board.mill_at(ban->to, stones.without(ban->from).with(ban->to));
    return closes ? ban : std::nullopt;
}

void legal_moves(const Rules& rules, const Position& position, std::vector<Move>& moves) {
    moves.clear();
    if (decided(rules, position)) return;
    PointSet gaps;  // Only on these points can a mill close, which spares most moves the test.
    for (const PointSet mill : rules.board.mills()) {
        const std::uint32_t lacking = (mill - position.mover.stones).bits();
        gaps |= PointSet((lacking & (lacking - 1)) == 0 ? lacking : 0);
    }
    gaps = gaps - position.occupied();
    const PointSet victims = gaps.empty() ? gaps : removable(rules, position.opponent.stones);
    for_each_origin(rules, position, [&](std::optional<Point> from, PointSet destinations) {
        for (const Point to : destinations) {
            Move move{from, to};
            if (!gaps.contains(to) || victims.empty() || !closes_mill(rules, position, move)) {
                moves.push_back(move);
                continue;
            }
            move.bans_return = brings_ban(rules, position, move);
            if (rules.captures == Captures::each_mill && captures_owed(rules, position, move) > 1) {
                complete_turn(rules, position, move, moves);
                continue;
            }
            for (const Point victim : victims) moves.push_back(move.taking(victim));
        }
    });
}

std::vector<Move> legal_moves(const Rules& rules, const Position& position) {
    std::vector<Move> moves;
    legal_moves(rules, position, moves);
    return moves;
}

Value value_of_move(const Rules& rules, const Position& position, const Move& move,
                    Value successor) {
    if (successor.outcome == Outcome::draw) return {};
    const bool restarts = rules.metric == Metric::capture && !is_quiet(move);
    const int distance = restarts ? 1 : successor.distance + 1;
    const std::optional<int> limit = move_limit_in(rules, position);
    if (limit && distance > *limit) return {};
    return {-successor.outcome, distance};
}

PointSet mill_threats(const Rules& rules, Side side, PointSet enemy) {
    return threats_under(std::nullopt, rules, side, enemy);
}

PointSet mill_threats(const Rules& rules, const Position& position, Color color) {
    return threats_under(position.ban(color), rules, position.side(color),
                         position.side(other(color)).stones);
}

int free_slides(const Board& board, PointSet stones, PointSet occupied) {
    int slides = 0;
    for (const Point stone : stones) slides += (board.neighbours(stone) - occupied).size();
    return slides;
}

std::uint64_t perft(const Rules& rules, const Position& position, int depth) {
    if (depth <= 0) return 1;
    std::vector<std::vector<Move>> lists(depth);
    return count_leaves(rules, position, depth, lists);
}

}  // namespace moulin
