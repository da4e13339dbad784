// A position, and after a newline the moves to play from it.

#include "game/notation.hpp"
#include "records/pasted_game.hpp"
#include "tests/fuzz/harness.hpp"

void moulin::fuzz::run(std::string_view input) {
    const std::string_view position = input.substr(0, input.find('\n'));
    const std::string_view moves = input.substr(position.size());
    for (const Variant& game : games()) {
        const Rules& rules = game.rules;
        if_accepted([&] { return read_position_or_game(rules, input, Notation::automatic); },
                    [](const Situation& pasted) {
                        const Position reached = pasted.game.position();
                        require((reached.mover.stones & reached.opponent.stones).empty());
                    });
        if_accepted(
            [&] { return parse_setup(rules, position); },
            [&](const Setup& setup) {
                const std::string text = to_string(rules.board, setup.position);
                require(setup.pending || parse_position(rules, text) == setup.position);
                const std::string standing = standing_text(rules.board, setup);
                require(standing_text(rules.board, parse_setup(rules, standing)) == standing);
                Situation situation(rules, setup);
                try {
                    play_moves(situation, moves);
                } catch (const InputError&) {
                }
                const Position reached = situation.game.position();
                require((reached.mover.stones & reached.opponent.stones).empty());
            });
    }
}
