#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "game/position.hpp"
#include "game/rules.hpp"
#include "game/situation.hpp"

// docs/notation.md lists every spelling that these functions read. All text is UTF-8.

namespace moulin {

/// The longest game that a move list or a record may hold.
inline constexpr std::size_t max_plies_read = 20'000;

/// Reads `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES] [ban:FROM-TO]… [x]`, a FEN, or a
/// line of Malom's clipboard. Throws InputError. Whether the counts can arise in a game is for
/// `SectorGraph::check` to say.
[[nodiscard]] Setup parse_setup(const Rules& rules, std::string_view text);

/// The same for callers that need a whole turn: a position that owes a capture is an InputError
/// too.
[[nodiscard]] Position parse_position(const Rules& rules, std::string_view text);

/// All five fields, with slashes between the ranks, then each ban that is in force.
[[nodiscard]] std::string to_string(const Board& board, const Position& position);

/// The same, or a FEN if a capture is pending, since only that can say so. On a board that has no
/// FEN it is the position before the pending move.
[[nodiscard]] std::string to_string(const Board& board, const Setup& setup);

/// The five fields for the board as it stands, then an `x` for each capture that is owed. On any
/// board `parse_setup` reads it back.
[[nodiscard]] std::string standing_text(const Board& board, const Setup& setup);

/// `d6`, `d6-d5`, `d6xg1`, `d6-d5xg1`, or with two victims `d6xg1xa4`.
[[nodiscard]] std::string to_string(const Board& board, const Move& move);

/// The moves with a space between them.
[[nodiscard]] std::string to_string(const Board& board, const std::vector<Move>& moves);

/// What is left to play of a move: all of it, or just `xg1` if that capture is pending.
[[nodiscard]] std::string to_string(const Board& board, const Setup& setup, const Move& move);

/// What is left to play of each legal move, with a space before each.
[[nodiscard]] std::string legal_moves_text(const Situation& situation);

/// The legal move that `text` names. Throws InputError, which lists the legal moves.
[[nodiscard]] Move parse_move(const Game& game, std::string_view text);

/// The same for `Situation::play`: a mill may lack its victim, and `xg1` completes a pending one.
[[nodiscard]] Move parse_move(const Situation& situation, std::string_view text);

/// Plays a list of moves, which may be numbered and may stop before a capture.
/// Throws InputError, and then the moves before the bad one have been played.
void play_moves(Situation& situation, std::string_view text);

/// The same for callers that need whole turns: a list that stops before a capture is an error.
void play_moves(Game& game, std::string_view text);

}  // namespace moulin
