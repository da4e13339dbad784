#pragma once

#include <string_view>

#include "game/rules.hpp"

namespace moulin::test {

/// A variant with no move limit, and that kind of distance.
[[nodiscard]] Rules unlimited(std::string_view variant, Metric metric);

/// A line of 24 points, with an edge from its last to a 25th, and one from that of number `joint`
/// to a 26th. If that is 23, the board's one symmetry swaps those two and moves no other.
[[nodiscard]] Rules forked_line(int joint);

/// A board of so many points, with random lines that may have a symmetry, and random rules.
[[nodiscard]] Rules random_rules(unsigned seed, int points, int most_stones);
/// The same with a random mix of the house rules, and enough stones for them to matter.
[[nodiscard]] Rules random_house_rules(unsigned seed, int points, int most_stones);

}  // namespace moulin::test
