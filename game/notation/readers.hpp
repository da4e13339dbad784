#pragma once

#include <string_view>

#include "game/notation/move_scanner.hpp"
#include "game/situation.hpp"

// The readers behind game/notation.hpp, for callers that have tokens or know the notation.

namespace moulin {

/// The move that a token names, for `Situation::play`. Throws InputError, which says why it is
/// not legal and lists the moves that are.
[[nodiscard]] Move read_move(const Situation& situation, const Token& token);

/// `play_moves` of game/notation.hpp, for a list in a notation that is named.
void play_moves(Situation& situation, std::string_view text, Notation notation);

/// Whether it is a position as Malom copies it to the clipboard: 38 fields between commas. It goes
/// by the shape, so that a line with a slip in it is reported as Malom's.
[[nodiscard]] bool is_malom_line(std::string_view text);
/// Throws InputError.
[[nodiscard]] Setup parse_malom_line(const Rules& rules, std::string_view text);

}  // namespace moulin
