#pragma once

#include <string>

#include "game/board.hpp"
#include "game/position.hpp"

namespace moulin {

/// A picture in plain ASCII: `W`, `B` and `.` on the lines, ranks to the left and files below.
/// Edges that cannot be drawn as straight lines are listed under it. Every row ends in a newline.
[[nodiscard]] std::string draw(const Board& board, const Position& position);

/// The empty board, with each point's name.
[[nodiscard]] std::string draw(const Board& board);

}  // namespace moulin
