#pragma once

#include <array>
#include <vector>

#include "game/board.hpp"

namespace moulin {

inline constexpr int max_symmetries = 48;

/// The image of each point under a map that keeps every edge and mill.
using Symmetry = std::array<Point, max_points>;

[[nodiscard]] PointSet image(const Symmetry& symmetry, PointSet points);

/// The symmetries and lane points that define a board's index. They are part of the file format.
struct Folding {
    std::vector<Symmetry> symmetries;  ///< A group in ascending order, so the identity is first.
    PointSet lane_points;              ///< Every symmetry maps these onto themselves.
};

/// Finds the symmetries from the lines. If there are too many, or they leave no small set of points
/// in place, it keeps those that fix the first few points.
[[nodiscard]] Folding fold(const Board& board);

}  // namespace moulin
