#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tests/support/catch.hpp"

namespace moulin::test {

inline const Rules& nine() {
    static const Rules rules = variant_rules("nine");
    return rules;
}

/// The rules with changes such as "shuttle=banned fly_at=4".
inline Rules changed(Rules rules, std::string_view changes) {
    for (auto word = take_word(changes); !word.empty(); word = take_word(changes)) {
        const Rule& rule = *find_rule(word.substr(0, word.find('=')));
        rule.set(rules, rule.read(word.substr(rule.key.size() + 1), rule.key));
    }
    return rules;
}

inline Rules nine_with(std::string_view changes) {
    return changed(nine(), changes);
}

inline std::set<std::string> words(std::string_view text) {
    std::set<std::string> found;
    for (text = trim(text); !text.empty();) found.emplace(take_word(text));
    return found;
}

/// A position with the stones on the named points and nothing in hand; White is to move.
inline Position stones(const Rules& rules, std::string_view white, std::string_view black) {
    const auto side = [&](std::string_view names) {
        Side found;
        for (const auto& name : words(names))
            found.stones |= PointSet(rules.board.find(name).value());
        return found;
    };
    return {side(white), side(black)};
}

inline Game after_moves(const Rules& rules, std::string_view moves) {
    Game game(rules);
    play_moves(game, moves);
    return game;
}

inline std::set<std::string> move_names(const Situation& situation) {
    std::set<std::string> names;
    for (const Move& move : situation.legal_moves()) {
        names.insert(to_string(situation.game.rules().board, situation.setup(), move));
    }
    return names;
}

inline Game random_game(const Rules& rules, unsigned seed, std::size_t most_plies = 80) {
    std::mt19937 random(seed);
    Game game(rules);
    while (!game.ending() && game.moves().size() < most_plies) {
        const std::vector<Move> moves = game.legal_moves();
        game.play(moves[random() % moves.size()]);
    }
    return game;
}

/// The message of the InputError that the call throws.
template <class Call>
std::string refusal(Call call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

/// The folder of reference data; without it the test says that it is skipped.
inline std::optional<std::filesystem::path> reference_data() {
    const char* folder = std::getenv("MOULIN_TEST_DATA");
    if (folder != nullptr && *folder != '\0') return folder;
    WARN("skipped: MOULIN_TEST_DATA is not set");
    return std::nullopt;
}

}  // namespace moulin::test
