#include "game/fen.hpp"

#include "game/notation.hpp"
#include "tests/fuzz/harness.hpp"

void moulin::fuzz::run(std::string_view input) {
    for (const Variant& game : games()) {
        const Rules& rules = game.rules;
        if (!has_fen(rules.board)) continue;
        if_accepted(
            [&] { return parse_fen(rules, input); },
            [&](const Setup& setup) {
                const Setup again = parse_fen(rules, to_fen(rules.board, setup));
                require(standing_text(rules.board, again) == standing_text(rules.board, setup));
            });
    }
}
