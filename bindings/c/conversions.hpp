#pragma once

#include <moulin/moulin.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "analysis/rating.hpp"
#include "bindings/plain_position.hpp"
#include "game/words.hpp"

// Between the structures of the C API and the library's own.

namespace moulin::bindings {

static_assert(MOULIN_MAX_VICTIMS == max_stones - (min_stones - 1));
static_assert(MOULIN_DEFAULT_HORIZON == default_horizon && MOULIN_MAX_HORIZON == max_horizon);

inline Point point_of(const Rules& rules, std::int32_t index, const char* name) {
    return static_cast<Point>(in_range(index, rules.board.size() - 1, name));
}

inline std::int32_t code_of(Cause cause) {
    static_assert(MOULIN_ENDED_REPETITION - MOULIN_ENDED_TWO_STONES ==
                  static_cast<int>(Cause::repetition));
    return MOULIN_ENDED_TWO_STONES + static_cast<std::int32_t>(cause);  // Both are in one order.
}

// The next two throw InputError for a number that does not fit its field, or an impossible ban.

inline Position from_c(const Rules& rules, const moulin_state& state) {
    const auto [mover, opponent, hand_mover, hand_opponent, to_move, quiet_plies] = state.position;
    Position position = plain_position(mover, opponent, hand_mover, hand_opponent, quiet_plies);
    position.to_move = static_cast<Color>(in_range(to_move, 1, "to_move"));
    const auto read = [&](Color color, moulin_ban ban, const char* name) {
        if (ban.from == MOULIN_NONE && ban.to == MOULIN_NONE) return;
        if (ban.from == ban.to) {
            throw InputError(std::string(name) + " must be two points, or MOULIN_NONE twice");
        }
        add_ban(rules, position, color,
                {point_of(rules, ban.from, name), point_of(rules, ban.to, name)}, name);
    };
    read(position.to_move, state.mover_ban, "mover_ban");
    read(other(position.to_move), state.opponent_ban, "opponent_ban");
    return position;
}

inline Move from_c(const Rules& rules, const moulin_turn& turn) {
    Move move{std::nullopt, point_of(rules, turn.to, "to")};
    if (turn.from != MOULIN_NONE) move.from = point_of(rules, turn.from, "from");
    const int count = in_range(turn.victim_count, MOULIN_MAX_VICTIMS, "victim_count");
    for (const std::int32_t index : std::span(turn.victims).first(count)) {
        const Point victim = point_of(rules, index, "a victim");
        if (move.victims().contains(victim)) {
            throw InputError("the turn takes " + rules.board.name(victim) + " twice");
        }
        move = move.taking(victim);
    }
    return move;
}

inline moulin_state to_c(const Board& board, const Position& position) {
    const auto ban_on = [&](Color color) {
        const std::optional<Ban> ban = ban_in_force(board, position, color);
        return ban ? moulin_ban{number(ban->from), number(ban->to)}
                   : moulin_ban{MOULIN_NONE, MOULIN_NONE};
    };
    const moulin_position stones{position.mover.stones.bits(),
                                 position.opponent.stones.bits(),
                                 position.mover.in_hand,
                                 position.opponent.in_hand,
                                 static_cast<std::int32_t>(position.to_move),
                                 position.quiet_plies};
    return {stones, ban_on(position.to_move), ban_on(other(position.to_move)), {}};
}

inline moulin_turn to_c(const Move& move) {
    moulin_turn turn{move.from ? number(*move.from) : MOULIN_NONE, number(move.to), 0, {}, 0, {}};
    std::ranges::fill(turn.victims, MOULIN_NONE);
    for (const Point victim : move.captures) turn.victims[turn.victim_count++] = number(victim);
    return turn;
}

inline moulin_value to_c(const Evaluation& evaluation) {
    moulin_value value{};
    value.outcome = static_cast<std::int32_t>(evaluation.outcome);
    value.distance = evaluation.distance.value_or(MOULIN_NONE);
    if (const auto& spoilt = evaluation.spoilt) {
        value.spoilt = {code_of(spoilt->cause), static_cast<std::int32_t>(spoilt->outcome),
                        spoilt->distance.value_or(MOULIN_NONE), spoilt->proved ? 1 : 0};
    }
    return value;
}

inline moulin_rated_turn to_c(const RatedMove& rated) {
    moulin_rated_turn turn{};
    turn.turn = to_c(rated.move);
    turn.value = to_c(rated.evaluation);
    turn.traps = rated.traps.value_or(-1);
    for (const Reason reason : rated.reasons) turn.reasons |= 1U << static_cast<int>(reason);
    turn.forced = rated.forced ? rated.forced->plies : MOULIN_NONE;
    turn.gain = rated.forced ? static_cast<std::int32_t>(rated.forced->gain) : MOULIN_NONE;
    turn.cut_short = rated.cut_short ? 1 : 0;
    return turn;
}

inline moulin_pending_turn to_c(const Rules& rules, const Setup& setup) {
    moulin_turn turn = to_c(setup.pending.value_or(Move()));
    if (!setup.pending) turn.to = MOULIN_NONE;
    return {
        capturable(rules, setup).bits(), setup.owed, turn, to_c(rules.board, setup.standing()), {}};
}

inline moulin_ending ending_of(const Game& game) {
    const std::optional<Ending> end = game.ending();
    if (!end) return {MOULIN_NOT_ENDED, MOULIN_NONE, {}};
    const std::optional<Color> side = winner(end->outcome, game.position().to_move);
    return {code_of(end->cause), side ? static_cast<std::int32_t>(*side) : MOULIN_NONE, {}};
}

/// Writes as many as fit, and returns how many there are.
template <class From, class To>
std::size_t write_list(const std::vector<From>& items, std::span<To> room) {
    for (std::size_t i = 0; i < std::min(items.size(), room.size()); ++i) room[i] = to_c(items[i]);
    return items.size();
}

}  // namespace moulin::bindings
