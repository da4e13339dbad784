#include "analysis/data/impossible_boards.hpp"

#include <algorithm>

#include "game/moves.hpp"

namespace moulin {
namespace {

constexpr int plies_taken_back = 3;

/// One side's stones, and what the counts tell of its earlier moves.
struct SideRecord {
    PointSet stones;
    int captured;   ///< The enemy stones that it has taken.
    int lost;       ///< Its own that were taken.
    bool has_slid;  ///< Whether it may have slid a stone yet.
};

/// Whether so many moves can have closed all these mills: one move closes those through one point.
bool can_be_closed_by(const Board& board, PointSet stones, int moves) {
    for (const PointSet mill : board.mills()) {
        if (!stones.contains(mill)) continue;
        for (const Point last : moves > 0 ? mill : PointSet()) {
            if (can_be_closed_by(board, stones.without(last), moves - 1)) return true;
        }
        return false;
    }
    return true;
}

int count_mills(const Board& board, PointSet stones) {
    return static_cast<int>(
        std::ranges::count_if(board.mills(), [&](PointSet mill) { return stones.contains(mill); }));
}

/// Every mill took a stone when it was closed, for the enemy had just moved and so had one to take.
bool mills_have_captures(const Rules& rules, const SideRecord& side, const SideRecord& enemy) {
    if (rules.mill_capture == MillCapture::never) {
        // A mill takes nothing while all enemy stones stand in mills.
        if (enemy.has_slid || !rules.board.in_mills(enemy.stones).empty()) return true;
    } else if (rules.captures == Captures::each_mill && !rules.slide_while_placing &&
               side.captured < min_stones) {
        // A further mill takes nothing only if the enemy has lost all that it has placed.
        return count_mills(rules.board, side.stones) <= side.captured;
    }
    return can_be_closed_by(rules.board, side.stones, side.captured);
}

/// Until a side slides, the mill behind each of its captures stands, or a capture has broken it.
bool captures_have_mills(const Rules& rules, const SideRecord& side) {
    if (side.has_slid) return true;
    const int unexplained = side.captured - count_mills(rules.board, side.stones);
    if (unexplained <= 0) return true;
    if (side.lost == 0 || rules.mill_capture == MillCapture::never) return false;
    for (const Point victim : rules.board.points()) {
        const auto broken = std::ranges::count_if(
            rules.board.mills_through(victim),
            [&](PointSet mill) { return (mill.without(victim) - side.stones).size() < side.lost; });
        if (broken * side.lost >= unexplained) return true;
    }
    return false;
}

/// `mover_began` and `opponent_began` are the stones that the sides had at the start.
bool mills_fit_captures(const Rules& rules, const Position& position, int mover_began,
                        int opponent_began) {
    const int mover_lost = mover_began - position.mover.total();
    const int opponent_lost = opponent_began - position.opponent.total();
    if (mover_lost < 0 || opponent_lost < 0) return false;
    const SideRecord mover{position.mover.stones, opponent_lost, mover_lost,
                           may_slide(rules, position.mover.in_hand)};
    const SideRecord opponent{position.opponent.stones, mover_lost, opponent_lost,
                              may_slide(rules, position.opponent.in_hand)};
    return captures_have_mills(rules, mover) && captures_have_mills(rules, opponent) &&
           mills_have_captures(rules, mover, opponent) &&
           mills_have_captures(rules, opponent, mover);
}

bool may_arise(const SectorGraph& graph, const Position& position, int plies);

/// `before` is the position before `move`, with `returned` of the move's victims back on the board.
/// The last victim comes back first, so each is tested on the board from which it was taken.
bool may_arise_by(const SectorGraph& graph, const Position& before, const Move& move, int returned,
                  int plies) {
    const Rules& rules = graph.rules();
    if (captures_owed(rules, before, move) == returned && graph.contains(sector_of(before)) &&
        !ending_on_board(rules, before) && may_arise(graph, before, plies)) {
        return true;
    }
    if (!closes_mill(rules, before, move)) return false;
    for (const Point victim : rules.board.points() - before.occupied().with(move.to)) {
        Position earlier = before;
        earlier.opponent.stones = before.opponent.stones.with(victim);
        if (captures_owed(rules, earlier, move) > returned &&
            removable(rules, earlier.opponent.stones).contains(victim) &&
            may_arise_by(graph, earlier, move, returned + 1, plies)) {
            return true;
        }
    }
    return false;
}

bool may_arise(const SectorGraph& graph, const Position& position, int plies) {
    const Rules& rules = graph.rules();
    const auto [white, black] = rules.stones;
    if (!mills_fit_captures(rules, position, white, black) &&
        (white == black || !mills_fit_captures(rules, position, black, white))) {
        return false;
    }
    if (plies == 0 || position.occupied().empty()) return true;

    const Side moved = position.opponent;
    const PointSet empty = rules.board.points() - position.occupied();
    const bool flew = may_fly(rules, moved.stones.size(), moved.in_hand);
    // The sector of the position before tells whether a placement or a slide fits the counts.
    const bool placed = graph.contains({moved.stones.size() - 1, position.mover.stones.size(),
                                        moved.in_hand + 1, position.mover.in_hand});
    const PointSet in_mills = rules.board.in_mills(moved.stones);
    for (const Point to : moved.stones) {
        const PointSet others = moved.stones.without(to);
        if ((placed || in_mills.contains(to)) &&
            may_arise_by(graph, {{others, moved.in_hand + 1}, position.mover}, {std::nullopt, to},
                         0, plies - 1)) {
            return true;
        }
        if (!may_slide(rules, moved.in_hand)) continue;
        for (const Point from : flew ? empty : empty& rules.board.neighbours(to)) {
            const Position before{{others.with(from), moved.in_hand}, position.mover};
            if (may_arise_by(graph, before, {from, to}, 0, plies - 1)) return true;
        }
    }
    return false;
}

}  // namespace

bool is_proved_impossible(const SectorGraph& graph, const Position& position) {
    return !may_arise(graph, position, plies_taken_back);
}

}  // namespace moulin
