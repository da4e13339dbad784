#pragma once

#include <string_view>

#include "game/notation/move_scanner.hpp"
#include "game/situation.hpp"

namespace moulin {

/// The move that a token names, for `Situation::play`. Throws InputError, which says why it is
/// not legal and lists the moves that are.
[[nodiscard]] Move read_move(const Situation& situation, const Token& token);

/// `play_moves` of game/notation.hpp, for a list in a notation that is named.
void play_moves(Situation& situation, std::string_view text, Notation notation);

}  // namespace moulin
