#pragma once

#include <string_view>

#include "game/notation/move_text.hpp"
#include "game/situation.hpp"

// What people paste where a position is asked for: a position, or a whole game that leads to one.

namespace moulin {

/// Whether the text is more than a position or a list of moves: `position … moves …`, or a record
/// that begins with tags, with Sanmill's options, with JSON, as a table or with its start position.
[[nodiscard]] bool is_pasted_game(std::string_view text);

/// Whether a text that was given as a position is to be read as a game.
[[nodiscard]] bool is_game_for_position(std::string_view text, Notation notation);

/// The position, the end of the one game that the text holds, or the start if it is empty.
/// Throws InputError, also for what a reader of records would only warn of.
[[nodiscard]] Situation read_position_or_game(const Rules& rules, std::string_view text,
                                              Notation notation);

/// A position, in that notation if one is named. A note may follow it. Throws InputError.
[[nodiscard]] Setup parse_setup(const Rules& rules, std::string_view text, Notation notation);

}  // namespace moulin
