#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "records/record_reader.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {

using Texts = std::vector<std::string>;

/// Each game's moves, or its error.
inline Texts games_in(const ByteSource& source, Notation notation = Notation::automatic) {
    RecordReader reader(nine(), source, notation);
    Texts games;
    for (;;) {
        try {
            const auto record = reader.next();
            if (!record) return games;
            std::string moves;
            for (const RecordedMove& each : record->moves)
                moves += to_string(nine().board, each.move) + ' ';
            games.emplace_back(trim(moves));
        } catch (const InputError& error) {
            const std::string message = error.what();
            games.push_back(message.substr(0, message.find("; the legal moves")));
        }
    }
}

inline Texts games_in(std::string_view text, Notation notation = Notation::automatic) {
    return games_in(bytes_of(text), notation);
}

inline Record first_record(std::string_view text, const Rules& rules = nine()) {
    return RecordReader(rules, bytes_of(text)).next().value();
}

inline ReadGame first_game(std::string_view text, const Rules& rules = nine()) {
    return RecordReader(rules, bytes_of(text)).read().value();
}

/// The rules that a game states in place of those in use.
inline std::optional<Rules> rules_stated_by(const ReadGame& game) {
    return game.stated_rules ? std::optional(*game.stated_rules) : std::nullopt;
}

/// The fault of the first game, or "(accepted)".
inline std::string fault_of(std::string_view text, const Rules& rules = nine()) {
    return refusal([&] { first_record(text, rules); });
}

inline Texts warnings_in(std::string_view text) {
    RecordReader reader(nine(), bytes_of(text));
    Texts warnings;
    for (bool more = true; more;) {
        more = reader.read().has_value();
        for (const InputError& warning : reader.warnings()) warnings.emplace_back(warning.what());
    }
    return warnings;
}

}  // namespace moulin::test
