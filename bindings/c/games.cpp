// The calls of the C API that work on a game.

#include <cstdint>
#include <optional>
#include <utility>

#include "bindings/c/calls.hpp"
#include "bindings/c/conversions.hpp"
#include "game/notation.hpp"
#include "play/players.hpp"

using namespace moulin;
using namespace moulin::bindings;

namespace {

/// The body of a call that begins a game at the setup which `start` makes of the rules.
template <class Start>
moulin_status begin_game(const moulin_database* database, moulin_game** game, moulin_error* error,
                         const Start& start) {
    return guarded(error, [&] {
        *need(game, "game") = nullptr;
        const Database& source = database_of(database);
        const Setup first = start(source.rules());
        source.graph().check(first.position);
        *game = new moulin_game{source, Situation(source.rules(), first), first.pending};
    });
}

/// Refuses a banned move here, where the error can give the reason.
Move unless_banned(const moulin_game* game, const moulin_turn* turn) {
    const Situation& situation = need(game, "game")->situation;
    const Rules& rules = situation.game.rules();
    const Position& position = situation.game.position();
    const Move move = from_c(rules, *need(turn, "turn"));
    if (move.from &&
        ban_in_force(rules.board, position, position.to_move) == Ban{*move.from, move.to}) {
        return parse_move(situation, to_string(rules.board, move));  // Throws, with the reason.
    }
    return move;
}

/// The body of a call that writes the turns which `list` finds in a game, as many as fit.
template <class Turn, class List>
moulin_status list_turns(const moulin_game* game, Turn* turns, size_t capacity, size_t* count,
                         moulin_error* error, const List& list) {
    return guarded(error, [&] {
        const auto room = need(turns, capacity, "turns");
        std::size_t& total = *need(count, "count");
        total = write_list(list(*need(game, "game")), room);
    });
}

}  // namespace

moulin_status moulin_game_new(const moulin_database* database, const void* reserved,
                              moulin_game** game, moulin_error* error) {
    return begin_game(database, game, error, [&](const Rules& rules) {
        if (reserved == nullptr) return Setup{start_position(rules), std::nullopt};
        throw InputError("reserved must be NULL; moulin_game_from_state begins a game elsewhere");
    });
}

moulin_status moulin_game_from_state(const moulin_database* database, const moulin_state* start,
                                     moulin_game** game, moulin_error* error) {
    return begin_game(database, game, error, [&](const Rules& rules) {
        return Setup{start == nullptr ? start_position(rules) : from_c(rules, *start), {}};
    });
}

moulin_status moulin_game_from_text(const moulin_database* database, const char* position,
                                    moulin_game** game, moulin_error* error) {
    return begin_game(database, game, error, [&](const Rules& rules) {
        return parse_setup(rules, need(position, "position"));
    });
}

void moulin_game_free(moulin_game* game) {
    delete game;
}

moulin_status moulin_game_set_search(moulin_game* game, int32_t horizon, int64_t blocks,
                                     moulin_error* error) {
    return guarded(error, [&] {
        if (blocks < MOULIN_NONE) throw InputError("blocks must be 0 or more, or MOULIN_NONE");
        RatingOptions search{.horizon = in_range(horizon, max_horizon, "horizon")};
        if (blocks != MOULIN_NONE) search.blocks = static_cast<std::uint64_t>(blocks);
        need(game, "game")->search = search;
    });
}

moulin_status moulin_game_play_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error) {
    return guarded(error, [&] {
        const Move move = unless_banned(game, turn);
        Situation& situation = game->situation;
        if (!situation.setup().allows(move)) {
            throw InputError("the move is not legal: a capture is owed");
        }
        situation.game.play(move);
        situation.pending.reset();
    });
}

moulin_status moulin_game_step_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error) {
    return guarded(error, [&] { need(game, "game")->situation.play(unless_banned(game, turn)); });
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

moulin_status moulin_game_state(const moulin_game* game, moulin_state* state, moulin_error* error) {
    return guarded(error, [&] {
        const Game& played = need(game, "game")->situation.game;
        *need(state, "state") = to_c(played.rules().board, played.position());
    });
}

moulin_status moulin_game_pending_turn(const moulin_game* game, moulin_pending_turn* pending,
                                       moulin_error* error) {
    return guarded(error, [&] {
        const Situation& situation = need(game, "game")->situation;
        *need(pending, "pending") = to_c(situation.game.rules(), situation.setup());
    });
}

moulin_status moulin_game_ending(const moulin_game* game, moulin_ending* ending,
                                 moulin_error* error) {
    return guarded(
        error, [&] { *need(ending, "ending") = ending_of(need(game, "game")->situation.game); });
}

moulin_status moulin_game_probe(const moulin_game* game, moulin_value* value, moulin_error* error) {
    return guarded(error, [&] {
        const moulin_game& asked = *need(game, "game");
        *need(value, "value") = to_c(evaluate(asked.database, asked.situation));
    });
}

moulin_status moulin_choose_turn(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_turn* turn, moulin_error* error) {
    return guarded(error, [&] {
        const moulin_game& asked = *need(game, "game");
        const auto known = static_cast<Level>(in_range(level, MOULIN_LEVEL_PERFECT, "level"));
        const auto [move, proved] = Player(asked.database, known, seed, asked.search)
                                        .choose(asked.situation.game, asked.situation.pending);
        *need(turn, "turn") = to_c(move);
        turn->exact = proved ? 1 : 0;
    });
}

moulin_status moulin_legal_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                 size_t* count, moulin_error* error) {
    return list_turns(game, turns, capacity, count, error,
                      [](const moulin_game& asked) { return asked.situation.legal_moves(); });
}

moulin_status moulin_rate_turns(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_turn* turns, size_t capacity, size_t* count,
                                moulin_error* error) {
    return list_turns(game, turns, capacity, count, error, [&](const moulin_game& asked) {
        if ((flags & ~std::uint32_t{MOULIN_RATE_TRAPS | MOULIN_RATE_SHUFFLE}) != 0) {
            throw InputError("flags has a bit that this version does not know");
        }
        RatingOptions options = asked.search;
        options.traps = (flags & MOULIN_RATE_TRAPS) != 0;
        if ((flags & MOULIN_RATE_SHUFFLE) != 0) options.seed = seed;
        return rate_moves(asked.database, asked.situation, options);
    });
}

moulin_status moulin_best_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                size_t* count, moulin_error* error) {
    return list_turns(game, turns, capacity, count, error, [](const moulin_game& asked) {
        return best_line(asked.database, asked.situation,
                         {.horizon = asked.search.horizon, .blocks = asked.search.blocks});
    });
}
