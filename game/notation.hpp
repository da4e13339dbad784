#pragma once

#include <string>
#include <string_view>

#include "game/game.hpp"
#include "game/position.hpp"
#include "game/rules.hpp"

namespace moulin {

/// Reads `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]`. Throws InputError.
/// Whether the counts can arise in a game is for `SectorGraph::check` to say.
[[nodiscard]] Position parse_position(const Rules& rules, std::string_view text);

/// All five fields, with slashes between the ranks.
[[nodiscard]] std::string to_string(const Board& board, const Position& position);

/// `d6`, `d6-d5`, `d6xg1` or `d6-d5xg1`.
[[nodiscard]] std::string to_string(const Board& board, const Move& move);

/// The legal move that `text` names. Throws InputError, which lists the legal moves.
[[nodiscard]] Move parse_move(const Game& game, std::string_view text);

/// Plays moves that are separated by white space. Throws InputError.
void play_moves(Game& game, std::string_view text);

}  // namespace moulin
