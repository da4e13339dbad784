#include "bindings/c/conversions.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include "bindings/c/calls.hpp"
#include "bindings/plain_position.hpp"
#include "game/notation.hpp"

namespace moulin::bindings {
namespace {

static_assert(MOULIN_MAX_VICTIMS == max_stones - (min_stones - 1));

Point point_of(const Rules& rules, std::int32_t index, const char* name) {
    return static_cast<Point>(in_range(index, rules.board.size() - 1, name));
}

std::int32_t number_or_none(std::optional<Point> point) {
    return point ? number(*point) : MOULIN_NONE;
}

moulin_position stones_and_counts(const Position& position) {
    return {position.mover.stones.bits(),
            position.opponent.stones.bits(),
            position.mover.in_hand,
            position.opponent.in_hand,
            static_cast<std::int32_t>(position.to_move),
            position.quiet_plies};
}

template <class Rated>
void store_rating(const Rules& rules, const RatedMove& rated, Rated& into) {
    store(rules, rated.evaluation, into.value);
    into.reasons = 0;
    for (const Reason reason : rated.reasons) into.reasons |= 1U << static_cast<int>(reason);
    into.traps = rated.traps.value_or(-1);
}

}  // namespace

Position from_c(const Rules& /*rules*/, const moulin_position& position) {
    return PlainPosition{position.mover,         position.opponent,    position.hand_mover,
                         position.hand_opponent, position.quiet_plies, position.to_move}
        .position();
}

Position from_c(const Rules& rules, const moulin_state& state) {
    Position position = from_c(rules, state.position);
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

Move from_c(const Rules& rules, const moulin_move& move) {
    Move result{std::nullopt, point_of(rules, move.to, "to")};
    if (move.from != MOULIN_NONE) result.from = point_of(rules, move.from, "from");
    if (move.victim != MOULIN_NONE)
        result.captures.push_back(point_of(rules, move.victim, "victim"));
    return result;
}

Move from_c(const Rules& rules, const moulin_turn& turn) {
    Move move = from_c(rules, moulin_move{turn.from, turn.to, MOULIN_NONE});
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

void require_one_victim(const Rules& rules, const Move& move) {
    if (move.captures.size() < 2) return;
    throw Inexpressible("a turn such as " + to_string(rules.board, move) +
                        " takes more stones than a moulin_move can hold; use the calls that take "
                        "a moulin_turn");
}

void store(const Rules& rules, const Position& position, moulin_position& into) {
    if (ban_in_force(rules.board, position, Color::white) ||
        ban_in_force(rules.board, position, Color::black)) {
        throw Inexpressible("the position \"" + to_string(rules.board, position) +
                            "\" has a ban, which a moulin_position cannot hold; use the calls that "
                            "take a moulin_state");
    }
    into = stones_and_counts(position);
}

void store(const Rules& rules, const Position& position, moulin_state& into) {
    const auto ban_on = [&](Color color) {
        const std::optional<Ban> ban = ban_in_force(rules.board, position, color);
        return ban ? moulin_ban{number(ban->from), number(ban->to)}
                   : moulin_ban{MOULIN_NONE, MOULIN_NONE};
    };
    into = {stones_and_counts(position), ban_on(position.to_move), ban_on(other(position.to_move))};
}

void store(const Rules& rules, const Move& move, moulin_move& into) {
    require_one_victim(rules, move);
    into = {number_or_none(move.from), number(move.to),
            move.captures.empty() ? MOULIN_NONE : number(*move.captures.begin())};
}

void store(const Rules& /*rules*/, const Move& move, moulin_turn& into) {
    into = {number_or_none(move.from), number(move.to), 0, {}};
    std::ranges::fill(into.victims, MOULIN_NONE);
    move.for_each_victim([&](Point victim) { into.victims[into.victim_count++] = number(victim); });
}

void store(const Rules& rules, const RatedMove& rated, moulin_rated_move& into) {
    store(rules, rated.move, into.move);
    store_rating(rules, rated, into);
}

void store(const Rules& rules, const RatedMove& rated, moulin_rated_turn& into) {
    store(rules, rated.move, into.turn);
    store_rating(rules, rated, into);
    into.reserved = 0;
}

void store(const Rules& rules, const Setup& setup, moulin_pending& into) {
    if (setup.pending && (!setup.pending->captures.empty() || setup.owed > 1)) {
        throw Inexpressible(
            "the pending turn takes more stones than a moulin_pending can hold; use "
            "moulin_game_pending_turn");
    }
    moulin_pending found{
        capturable(rules, setup).bits(), {MOULIN_NONE, MOULIN_NONE, MOULIN_NONE}, {}};
    if (setup.pending) store(rules, *setup.pending, found.move);
    store(rules, setup.standing(), found.standing);
    into = found;
}

void store(const Rules& rules, const Setup& setup, moulin_pending_turn& into) {
    into.victims = capturable(rules, setup).bits();
    into.owed = setup.owed;
    store(rules, setup.pending.value_or(Move()), into.turn);
    if (!setup.pending) into.turn.to = MOULIN_NONE;
    store(rules, setup.standing(), into.standing);
}

void store(const Rules& /*rules*/, const Evaluation& evaluation, moulin_value& into) {
    into = {static_cast<std::int32_t>(evaluation.outcome),
            evaluation.distance.value_or(MOULIN_NONE)};
}

}  // namespace moulin::bindings
