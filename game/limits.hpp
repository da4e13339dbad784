#pragma once

// How large a game may be. The types that hold points, stones and rows rely on these assertions.

namespace moulin {

inline constexpr int max_points = 26;
inline constexpr int max_stones = 15;  ///< Of one side.
/// The limit of the first three versions of the format, whose boards keep their index.
inline constexpr int max_points_of_version_3 = 24;

/// The index splits a board into key points and lane points; see docs/design.md.
inline constexpr int max_lane_points = 8;
inline constexpr int max_key_points = max_points - max_lane_points;

static_assert(max_stones < 1 << (32 - max_points), "32 bits hold a side's stones and its hand");
static_assert(max_lane_points <= 8, "a byte holds a set of lane points");
static_assert(max_key_points <= 18, "16 bits rank the sets of key points of one size");

}  // namespace moulin
