// The calls of the C API that work on a game.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bindings/c/calls.hpp"
#include "bindings/c/conversions.hpp"
#include "bindings/plain_position.hpp"
#include "game/notation.hpp"
#include "play/players.hpp"

using namespace moulin;
using namespace moulin::bindings;

namespace {

std::int32_t code_of(Cause cause) {
    switch (cause) {
        case Cause::two_stones: return MOULIN_ENDED_TWO_STONES;
        case Cause::mill: return MOULIN_ENDED_MILL;
        case Cause::blocked: return MOULIN_ENDED_BLOCKED;
        case Cause::full_board: return MOULIN_ENDED_FULL_BOARD;
        case Cause::move_limit: return MOULIN_ENDED_MOVE_LIMIT;
        case Cause::repetition: break;
    }
    return MOULIN_ENDED_REPETITION;
}

moulin_game* new_game(const Database& database, const Setup& start) {
    database.graph().check(start.position);
    return new moulin_game{database, Situation(database.rules(), start), start.pending};
}

template <class CPosition>
void begin_game(const moulin_database* database, const CPosition* start, moulin_game** game) {
    *need(game, "game") = nullptr;
    const Database& source = database_of(database);
    const Rules& rules = source.rules();
    const Position first = start == nullptr ? start_position(rules) : from_c(rules, *start);
    *game = new_game(source, {first, std::nullopt});
}

const Rules& rules_of(const moulin_game* game) {
    return need(game, "game")->database.rules();
}

/// A `moulin_move` that names a victim is meant as a whole turn, so it must not be half of one.
Move whole_or_bare(const moulin_game* game, const moulin_move* given) {
    const Rules& rules = rules_of(game);
    const Move move = from_c(rules, *need(given, "move"));
    if (move.captures.empty() || rules.captures == Captures::one) return move;
    for (const Move& turn : game->situation.legal_moves()) {
        if (turn.from == move.from && turn.to == move.to) require_one_victim(rules, turn);
    }
    return move;
}

void refuse_if_banned(const Situation& situation, const Move& move) {
    const Board& board = situation.game.rules().board;
    const Position& position = situation.game.position();
    if (move.from && ban_in_force(board, position, position.to_move) == Ban{*move.from, move.to}) {
        // The reader of moves throws, and its error gives the reason.
        static_cast<void>(parse_move(situation, to_string(board, move)));
    }
}

void step(Situation& situation, const Move& move) {
    refuse_if_banned(situation, move);
    situation.play(move);
}

void play_whole(Situation& situation, const Move& move) {
    refuse_if_banned(situation, move);
    if (!situation.setup().allows(move)) {
        throw InputError("the move is not legal: a capture is owed");
    }
    situation.game.play(move);
    situation.pending.reset();
}

template <class CMove>
void choose(const moulin_game& asked, std::int32_t level, std::uint64_t seed, CMove& chosen) {
    const Level known = all_levels.at(in_range(level, MOULIN_LEVEL_PERFECT, "level"));
    if (asked.situation.pending) {
        throw InputError(
            "a capture is pending, and a level chooses whole turns; moulin_rate_moves rates the "
            "captures, and so does moulin_rate_turns");
    }
    const Move move = make_player(asked.database, known, seed)->choose(asked.situation.game);
    store(asked.database.rules(), move, chosen);
}

template <class CMove>
void list_legal(const moulin_game& asked, std::span<CMove> room, std::size_t& count) {
    count = store_list(asked.database.rules(), asked.situation.legal_moves(), room);
}

template <class CRated>
void list_rated(const moulin_game& asked, std::uint32_t flags, std::uint64_t seed,
                std::span<CRated> room, std::size_t& count) {
    if ((flags & ~std::uint32_t{MOULIN_RATE_TRAPS | MOULIN_RATE_SHUFFLE}) != 0) {
        throw InputError("flags has a bit that this version does not know");
    }
    RatingOptions options;
    options.traps = (flags & MOULIN_RATE_TRAPS) != 0;
    if ((flags & MOULIN_RATE_SHUFFLE) != 0) options.seed = seed;
    count = store_list(asked.database.rules(), rate_moves(asked.database, asked.situation, options),
                       room);
}

template <class CMove>
void list_line(const moulin_game& asked, std::span<CMove> room, std::size_t& count) {
    count = store_list(asked.database.rules(), best_line(asked.database, asked.situation), room);
}

}  // namespace

moulin_status moulin_game_new(const moulin_database* database, const moulin_position* start,
                              moulin_game** game, moulin_error* error) {
    return guarded(error, [&] { begin_game(database, start, game); });
}

moulin_status moulin_game_from_state(const moulin_database* database, const moulin_state* start,
                                     moulin_game** game, moulin_error* error) {
    return guarded(error, [&] { begin_game(database, start, game); });
}

moulin_status moulin_game_from_text(const moulin_database* database, const char* position,
                                    moulin_game** game, moulin_error* error) {
    return guarded(error, [&] {
        *need(game, "game") = nullptr;
        const Database& source = database_of(database);
        *game = new_game(source, parse_setup(source.rules(), need(position, "position")));
    });
}

void moulin_game_free(moulin_game* game) {
    delete game;
}

moulin_status moulin_game_play(moulin_game* game, const moulin_move* move, moulin_error* error) {
    return guarded(error,
                   [&] { play_whole(need(game, "game")->situation, whole_or_bare(game, move)); });
}

moulin_status moulin_game_play_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error) {
    return guarded(error, [&] {
        play_whole(need(game, "game")->situation, from_c(rules_of(game), *need(turn, "turn")));
    });
}

moulin_status moulin_game_step(moulin_game* game, const moulin_move* move, moulin_error* error) {
    return guarded(error, [&] { step(need(game, "game")->situation, whole_or_bare(game, move)); });
}

moulin_status moulin_game_step_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error) {
    return guarded(error, [&] {
        step(need(game, "game")->situation, from_c(rules_of(game), *need(turn, "turn")));
    });
}

moulin_status moulin_game_play_text(moulin_game* game, const char* moves, moulin_error* error) {
    return guarded(error, [&] {
        Situation played = need(game, "game")->situation;
        if (played.pending) {
            play_moves(played, need(moves, "moves"));
            if (played.pending) throw InputError("the moves end before a capture that is owed");
        } else {
            play_moves(played.game, need(moves, "moves"));
        }
        game->situation = std::move(played);
    });
}

moulin_status moulin_game_undo(moulin_game* game, moulin_error* error) {
    return guarded(error, [&] {
        auto& [played, pending] = need(game, "game")->situation;
        if (played.moves().empty() && pending == game->first_pending) {
            throw InputError("no move has been played");
        }
        if (!pending) played.undo();
        pending = played.moves().empty() ? game->first_pending : std::nullopt;
    });
}

moulin_status moulin_game_position(const moulin_game* game, moulin_position* position,
                                   moulin_error* error) {
    return guarded(error, [&] {
        store(rules_of(game), need(game, "game")->situation.game.position(),
              *need(position, "position"));
    });
}

moulin_status moulin_game_state(const moulin_game* game, moulin_state* state, moulin_error* error) {
    return guarded(error, [&] {
        store(rules_of(game), need(game, "game")->situation.game.position(), *need(state, "state"));
    });
}

moulin_status moulin_game_pending(const moulin_game* game, moulin_pending* pending,
                                  moulin_error* error) {
    return guarded(error, [&] {
        store(rules_of(game), need(game, "game")->situation.setup(), *need(pending, "pending"));
    });
}

moulin_status moulin_game_pending_turn(const moulin_game* game, moulin_pending_turn* pending,
                                       moulin_error* error) {
    return guarded(error, [&] {
        store(rules_of(game), need(game, "game")->situation.setup(), *need(pending, "pending"));
    });
}

moulin_status moulin_game_ending(const moulin_game* game, moulin_ending* ending,
                                 moulin_error* error) {
    return guarded(error, [&] {
        const Game& played = need(game, "game")->situation.game;
        const std::optional<Ending> end = played.ending();
        moulin_ending found{end ? code_of(end->cause) : MOULIN_NOT_ENDED, MOULIN_NONE};
        if (end && end->outcome != Outcome::draw) {
            const Color mover = played.position().to_move;
            found.winner =
                static_cast<std::int32_t>(end->outcome == Outcome::win ? mover : other(mover));
        }
        *need(ending, "ending") = found;
    });
}

moulin_status moulin_game_probe(const moulin_game* game, moulin_value* value, moulin_error* error) {
    return guarded(error, [&] {
        const moulin_game& asked = *need(game, "game");
        store(rules_of(game), evaluate(asked.database, asked.situation), *need(value, "value"));
    });
}

moulin_status moulin_choose_move(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_move* move, moulin_error* error) {
    return guarded(error, [&] { choose(*need(game, "game"), level, seed, *need(move, "move")); });
}

moulin_status moulin_choose_turn(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_turn* turn, moulin_error* error) {
    return guarded(error, [&] { choose(*need(game, "game"), level, seed, *need(turn, "turn")); });
}

moulin_status moulin_legal_moves(const moulin_game* game, moulin_move* moves, size_t capacity,
                                 size_t* count, moulin_error* error) {
    return guarded(error, [&] {
        list_legal(*need(game, "game"), need(moves, capacity, "moves"), *need(count, "count"));
    });
}

moulin_status moulin_legal_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                 size_t* count, moulin_error* error) {
    return guarded(error, [&] {
        list_legal(*need(game, "game"), need(turns, capacity, "turns"), *need(count, "count"));
    });
}

moulin_status moulin_rate_moves(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_move* moves, size_t capacity, size_t* count,
                                moulin_error* error) {
    return guarded(error, [&] {
        list_rated(*need(game, "game"), flags, seed, need(moves, capacity, "moves"),
                   *need(count, "count"));
    });
}

moulin_status moulin_rate_turns(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_turn* turns, size_t capacity, size_t* count,
                                moulin_error* error) {
    return guarded(error, [&] {
        list_rated(*need(game, "game"), flags, seed, need(turns, capacity, "turns"),
                   *need(count, "count"));
    });
}

moulin_status moulin_best_line(const moulin_game* game, moulin_move* moves, size_t capacity,
                               size_t* count, moulin_error* error) {
    return guarded(error, [&] {
        list_line(*need(game, "game"), need(moves, capacity, "moves"), *need(count, "count"));
    });
}

moulin_status moulin_best_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                size_t* count, moulin_error* error) {
    return guarded(error, [&] {
        list_line(*need(game, "game"), need(turns, capacity, "turns"), *need(count, "count"));
    });
}
