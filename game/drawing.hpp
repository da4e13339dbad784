#pragma once

#include <optional>
#include <string>

#include "game/situation.hpp"

namespace moulin {

/// A picture in plain ASCII: `W`, `B` and `.` on the lines, ranks to the left and files below.
/// Edges that cannot be drawn as straight lines are listed under it. Every row ends in a newline.
[[nodiscard]] std::string draw(const Board& board, const Position& position);

/// The empty board, with each point's name.
[[nodiscard]] std::string draw(const Board& board);

struct PictureOptions {
    int size = 360;                 ///< In pixels, on the longer side.
    std::optional<Point> marked{};  ///< Gets a dot, as the point of the last move does.
};

/// An SVG image of the board as it stands, with its bans and a caption that says who is to act or
/// how the game has ended. It holds no text of a user's.
[[nodiscard]] std::string draw_svg(const Situation& situation, const PictureOptions& options = {});

}  // namespace moulin
