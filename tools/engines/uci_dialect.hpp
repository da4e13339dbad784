#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/options/sanmill_options.hpp"
#include "game/situation.hpp"

// What the two ends of Sanmill's dialect of UCI share: `moulin uci`, and whoever runs an engine.

namespace moulin::tools {

inline constexpr std::string_view stones_option = "PiecesCount";

/// Takes off the words up to `keyword`, or all if it is missing, and the keyword itself.
[[nodiscard]] std::string take_until(std::string_view& text, std::string_view keyword);

/// The options that state the rules. None states a handicap: the count of stones is then the
/// larger of the two, and the start is told as a position.
[[nodiscard]] std::vector<RuleSetting> uci_settings(const Rules& rules);

/// The part of a turn that is due: the move without its captures, or the next one that is owed.
[[nodiscard]] std::string next_action(const Board& board, const Setup& setup, const Move& turn);

/// What follows `position fen`: a FEN, or our own notation on a board that has none.
[[nodiscard]] std::string fen_argument(const Board& board, const Setup& setup);

/// The command that sets an engine up with the whole game, and with a last move that still owes
/// a capture, if there is one.
[[nodiscard]] std::string position_command(const Game& game, const std::optional<Move>& pending);

}  // namespace moulin::tools
