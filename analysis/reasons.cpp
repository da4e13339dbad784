#include "analysis/reasons.hpp"

namespace moulin {
namespace {

struct Words {
    std::string_view key;
    std::string_view english;
};

constexpr std::array<Words, all_reasons.size()> reason_words{{
    {"closes_mill", "closes a mill"},
    {"blocks_mill", "blocks a mill"},
    {"opens_mill", "opens a mill"},
    {"threatens_mill", "threatens a mill"},
    {"double_mill", "sets up a double mill"},
    {"double_threat", "threatens two mills"},
    {"shuts_in", "shuts stones in"},
    {"only_move", "the only move that holds"},
}};

/// Whether some stone can slide out of one mill into another, and so back and forth.
bool has_double_mill(const Board& board, PointSet stones, PointSet enemy) {
    for (const Point from : board.in_mills(stones)) {
        for (const Point to : board.neighbours(from) - stones - enemy) {
            if (board.mill_at(to, stones.without(from).with(to))) return true;
        }
    }
    return false;
}

bool shuts_in(const Rules& rules, const Position& next, Point arrival) {
    const Side enemy = next.mover;
    if (may_fly(rules, enemy.stones.size(), enemy.in_hand)) return false;
    for (const Point stone : rules.board.neighbours(arrival) & enemy.stones) {
        if (next.occupied().contains(rules.board.neighbours(stone))) return true;
    }
    return false;
}

}  // namespace

std::string_view key(Reason reason) {
    return reason_words.at(static_cast<std::size_t>(reason)).key;
}

std::string_view describe(Reason reason, Outcome outcome) {
    if (reason == Reason::only_move && outcome == Outcome::win) return "the only move that wins";
    return reason_words.at(static_cast<std::size_t>(reason)).english;
}

std::vector<Reason> reasons_for(const Rules& rules, const Position& position, const Move& move) {
    const Board& board = rules.board;
    // A move that a caller has built need not say that it is a shuttle.
    Move played = move;
    played.bans_return = brings_ban(rules, position, move);
    const Position next = after(position, played);
    std::vector<Reason> reasons;
    const auto give = [&](Reason reason, bool holds) {
        if (holds) reasons.push_back(reason);
    };

    give(Reason::closes_mill, closes_mill(rules, position, move));
    give(Reason::blocks_mill, mill_threats(rules, position, next.to_move).contains(move.to));
    if (const auto ending = ending_on_board(rules, next)) {
        give(Reason::shuts_in, ending->cause == Cause::blocked);
        return reasons;
    }

    // The mover's ban is ignored: a threat that returns once the ban lapses is not new.
    const PointSet threats_before = mill_threats(rules, position.mover, position.opponent.stones);
    const PointSet threats = mill_threats(rules, next, position.to_move);
    const bool opens = move.from && board.mill_at(*move.from, position.mover.stones) &&
                       threats.contains(*move.from);
    const bool two_threats = threats.size() >= 2 && threats_before.size() < 2;
    const PointSet fresh = threats - threats_before - (opens ? PointSet(*move.from) : PointSet());
    give(Reason::opens_mill, opens);
    give(Reason::threatens_mill, !fresh.empty() && !two_threats);
    give(Reason::double_mill,
         rules.shuttle == Shuttle::allowed &&
             has_double_mill(board, next.opponent.stones, next.mover.stones) &&
             !has_double_mill(board, position.mover.stones, position.opponent.stones));
    give(Reason::double_threat, two_threats);
    give(Reason::shuts_in, shuts_in(rules, next, move.to));
    return reasons;
}

}  // namespace moulin
