#include "game/situation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "game/error.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// The moves that could just have closed one of the mover's mills.
std::vector<Move> closing_moves(const Rules& rules, const Position& standing) {
    const Side mover = standing.mover;
    const PointSet in_mills = rules.board.in_mills(mover.stones);
    const PointSet empty = rules.board.points() - standing.occupied();
    if (const auto& ban = standing.mover_ban; ban && in_mills.contains(ban->from)) {
        return {{ban->to, ban->from, {}, true}};
    }
    std::vector<Move> moves;
    // Wherever a slide may come next to a placement, the counts before the slide can arise too.
    const bool placed_last = !may_slide(rules, standing.opponent.in_hand) &&
                             standing.opponent.in_hand > std::abs(handicap(rules));
    if (may_slide(rules, mover.in_hand) && !placed_last) {
        const bool flies = may_fly(rules, mover.stones.size(), mover.in_hand);
        for (const Point to : in_mills) {
            const PointSet origins = flies ? empty : empty & rules.board.neighbours(to);
            for (const Point from : origins) {
                const bool banned = rules.shuttle == Shuttle::banned &&
                                    rules.board.mill_at(from, mover.stones.without(to).with(from));
                moves.push_back({from, to, {}, banned});
            }
        }
    }
    for (const Point to : in_mills) moves.push_back({std::nullopt, to});
    return moves;
}

/// The fewest stones that the opponent can have lost, whichever colour had the handicap.
int surely_lost(const Rules& rules, const Position& position) {
    const auto [fewer, more] = std::minmax(rules.stones.white, rules.stones.black);
    const int left = position.opponent.total();
    return (left > fewer ? more : fewer) - left;
}

/// The position before a move that has closed a mill.
Position undo_step(Position standing, const Move& move) {
    standing.mover_ban.reset();
    standing.mover.stones = standing.mover.stones.without(move.to);
    if (move.from) {
        standing.mover.stones = standing.mover.stones.with(*move.from);
    } else {
        ++standing.mover.in_hand;
    }
    return standing;
}

/// Puts stones of the opponent back, as earlier victims of the move, until it has taken `taken` and
/// owes no more than `owed`. None if no such stones could have been taken.
std::optional<Setup> restore_victims(const Rules& rules, const Position& before, const Move& move,
                                     int taken, int owed) {
    const int left = captures_owed(rules, before, move);
    if (move.victims().size() >= taken && left <= owed) return Setup{before, move, left};
    for (const Point point : rules.board.points() - before.occupied().with(move.to)) {
        Position earlier = before;
        earlier.opponent.stones = before.opponent.stones.with(point);
        if (!removable(rules, earlier.opponent.stones).contains(point)) continue;
        Move longer = Move{move.from, move.to, {}, move.bans_return}.taking(point);
        move.for_each_victim([&](Point victim) { longer = longer.taking(victim); });
        if (auto setup = restore_victims(rules, earlier, longer, taken, owed)) return setup;
    }
    return std::nullopt;
}

/// Whether the move may take each of its victims, one after another.
bool takes_in_order(const Rules& rules, const Position& position, const Move& move) {
    Move begun{move.from, move.to};
    for (const Point victim : move.captures) {
        if (!capturable(rules, position, begun).contains(victim)) return false;
        begun = begun.taking(victim);
    }
    return true;
}

}  // namespace

Setup Situation::setup() const {
    const int owed = pending ? captures_owed(game.rules(), game.position(), *pending) : 0;
    return {game.position(), pending, owed};
}

std::vector<Move> open_turns(const Game& game, const std::optional<Move>& pending) {
    std::vector<Move> moves = game.legal_moves();
    if (!pending) return moves;
    const Setup setup{game.position(), pending};
    const auto like = std::ranges::find_if(moves, [&](const Move& m) { return setup.allows(m); });
    if (like == moves.end()) return {};
    Move begun = *pending;
    begun.bans_return = like->bans_return;
    moves.clear();
    complete_turn(game.rules(), game.position(), begun, moves);
    return moves;
}

void Situation::play(const Move& move) {
    if (!setup().allows(move)) throw InputError("the move is not legal: a capture is owed");
    if (!pending && captures_owed(game.rules(), game.position(), move) == 0) return game.play(move);
    const Setup begun{game.position(), move};
    for (const Move& turn : legal_moves()) {
        if (!begun.allows(turn)) continue;
        if (turn == move) {
            game.play(move);
            pending.reset();
            return;
        }
        if (move == pending || !takes_in_order(game.rules(), game.position(), move)) break;
        pending = move;
        pending->bans_return = turn.bans_return;
        return;
    }
    if (game.ending()) throw InputError("the game is over", "game_over");
    throw InputError("the move is not legal");
}

Setup before_the_mill(const Rules& rules, const Position& standing, int owed) {
    const auto earned = [&](const Move& move) {
        const bool each = rules.captures == Captures::each_mill;
        return each ? rules.board.mills_at(move.to, standing.mover.stones) : 1;
    };
    std::vector<Move> moves = closing_moves(rules, standing);
    const std::string_view side = name_of(standing.to_move);
    InputError::Arguments arguments{{"side", std::string(to_string(standing.to_move))}};
    if (moves.empty()) {
        throw InputError(fmt::format("the position owes a capture, but {} has no mill", side),
                         "owes_without_mill", arguments);
    }
    std::erase_if(moves, [&](const Move& move) { return earned(move) < owed; });
    if (moves.empty()) {
        if (rules.captures == Captures::one) arguments["captures"] = "each-mill";
        throw InputError(fmt::format("the position owes {} captures, but under these rules no move "
                                     "of {}'s can have earned so many",
                                     owed, side),
                         "owes_too_many", arguments);
    }
    if (standing.opponent.total() < min_stones) {
        throw InputError("the position owes a capture, but the game was over before it",
                         "owes_after_end");
    }
    // While stones are placed, the opponent may have lost more than the turns before could take.
    // So the move has taken as many of them as it can.
    const auto taken = [&](const Move& move) {
        const bool is_early = !move.from || standing.opponent.in_hand > 0;
        const int count = earned(move) - owed;
        return is_early && count <= surely_lost(rules, standing) ? count : 0;
    };
    // Unless a ban is stated, the move brought none.
    std::ranges::stable_sort(moves, {}, [&](const Move& each) {
        return std::tuple(each.bans_return, !each.from, -taken(each), earned(each));
    });
    for (const Move& move : moves) {
        const Position before = undo_step(standing, move);
        if (captures_owed(rules, before, move) == 0) return {after(before, move), std::nullopt};
        std::optional<Setup> setup = restore_victims(rules, before, move, taken(move), owed);
        if (!setup) setup = restore_victims(rules, before, move, 0, owed);
        if (!setup) continue;
        // A capture on the last ply still counts.
        if (const auto limit = move_limit_in(rules, setup->position)) {
            setup->position.quiet_plies = std::min(before.quiet_plies, *limit - 1);
        }
        return *setup;
    }
    throw InputError(fmt::format("{}'s move has earned more captures than are owed", side),
                     "owes_too_few", arguments);
}

}  // namespace moulin
