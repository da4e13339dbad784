#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/moves.hpp"
#include "game/position.hpp"

namespace moulin {

/// For programs: "white" or "black".
[[nodiscard]] std::string_view to_string(Color color);

/// For programs: "two_stones", "mill", "blocked", "full_board", "move_limit" or "repetition".
[[nodiscard]] std::string_view to_string(Cause cause);

/// For people: "White" or "Black".
[[nodiscard]] std::string_view name_of(Color color);

/// The colour that a word such as "w" or "Black" names.
[[nodiscard]] std::optional<Color> find_color(std::string_view word);

/// Who wins, given the outcome for the side to move; none for a draw.
[[nodiscard]] constexpr std::optional<Color> winner(Outcome outcome, Color to_move) {
    if (outcome == Outcome::draw) return std::nullopt;
    return outcome == Outcome::win ? to_move : other(to_move);
}

/// As a record gives it: "1-0", "0-1" or "1/2-1/2".
[[nodiscard]] std::string_view result_of(Outcome outcome, Color to_move);

/// Such as "White wins: Black cannot move" or "Draw: the board is full", with no full stop.
[[nodiscard]] std::string describe(Ending ending, Color to_move);

/// Such as "Game 3 of club.pgn: Ann - Bo", fit to be printed. The file's name may be empty.
[[nodiscard]] std::string describe_game(std::string_view file, std::uint64_t game,
                                        const std::optional<std::string>& white,
                                        const std::optional<std::string>& black);

/// A move's number as it stands before that side's ply: "3." for White, and "3..." for Black.
[[nodiscard]] std::string written_number(int number, Color side);

/// "1 ply", "2 plies".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view one, std::string_view many);

}  // namespace moulin
