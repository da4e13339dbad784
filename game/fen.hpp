#pragma once

#include <array>
#include <string>
#include <string_view>

#include "game/rules.hpp"
#include "game/situation.hpp"

namespace moulin {

/// The names of the 24 standard points, in reading order.
inline constexpr std::string_view standard_points =
    "a7d7g7b6d6f6c5d5e5a4b4c4e4f4g4c3d3e3b2d2f2a1d1g1";

/// The points in the order of a FEN: the inner, middle and outer square, clockwise from the top.
inline constexpr std::array<std::string_view, 24> fen_points = {
    "d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5", "d6", "f6", "f4", "f2",
    "d2", "b2", "b4", "b6", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7"};

/// Whether a FEN can describe this board: it must have the 24 standard points.
[[nodiscard]] bool has_fen(const Board& board);

/// Reads Sanmill's FEN of any release. Throws InputError.
[[nodiscard]] Setup parse_fen(const Rules& rules, std::string_view text);

/// A FEN of 11, 12, 16 or 17 fields; Sanmill reads 17 today. Throws InputError unless `has_fen`.
[[nodiscard]] std::string to_fen(const Board& board, const Setup& setup, int move_number = 1,
                                 int fields = 17);
[[nodiscard]] std::string to_fen(const Board& board, const Position& position, int move_number = 1,
                                 int fields = 17);

}  // namespace moulin
