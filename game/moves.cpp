#include "game/moves.hpp"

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
    for (const Point from : mover.stones) {
        visit(std::optional(from), flies ? empty : empty & rules.board.neighbours(from));
    }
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
    const PointSet stones = position.mover.stones.with(move.to);
    return rules.board.mill_at(move.to, move.from ? stones.without(*move.from) : stones);
}

void legal_moves(const Rules& rules, const Position& position, std::vector<Move>& moves) {
    moves.clear();
    if (decided(rules, position)) return;
    const PointSet victims = removable(rules, position.opponent.stones);
    for_each_origin(rules, position, [&](std::optional<Point> from, PointSet destinations) {
        for (const Point to : destinations) {
            const Move move{from, to, std::nullopt};
            if (victims.empty() || !closes_mill(rules, position, move)) {
                moves.push_back(move);
                continue;
            }
            for (const Point victim : victims) moves.push_back({from, to, victim});
        }
    });
}

std::vector<Move> legal_moves(const Rules& rules, const Position& position) {
    std::vector<Move> moves;
    legal_moves(rules, position, moves);
    return moves;
}

Value value_of_move(const Rules& rules, const Move& move, Value successor) {
    if (successor.outcome == Outcome::draw) return {};
    const bool restarts = rules.metric == Metric::capture && !is_quiet(move);
    const int distance = restarts ? 1 : successor.distance + 1;
    if (rules.move_limit && distance > *rules.move_limit) return {};
    return {-successor.outcome, distance};
}

std::uint64_t perft(const Rules& rules, const Position& position, int depth) {
    if (depth <= 0) return 1;
    std::vector<std::vector<Move>> lists(depth);
    return count_leaves(rules, position, depth, lists);
}

}  // namespace moulin
