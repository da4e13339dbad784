#include "game/fen.hpp"

#include "tests/fuzz/harness.hpp"

void moulin::fuzz::run(std::string_view input) {
    for (const Variant& game : games()) {
        const Rules& rules = game.rules;
        if (rules.name != "nine" && rules.name != "twelve" && rules.name != "lasker") continue;
        if_accepted([&] { return parse_fen(rules, input); },
                    [&](const Setup& setup) {
                        const Setup again = parse_fen(rules, to_fen(rules.board, setup));
                        require(again.standing() == setup.standing());
                        require(again.pending.has_value() == setup.pending.has_value());
                    });
    }
}
