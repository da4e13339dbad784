#pragma once

#include <string_view>

#include "game/rules.hpp"

namespace moulin::test {

/// A variant with no move limit, and that kind of distance.
[[nodiscard]] Rules unlimited(std::string_view variant, Metric metric);

/// One line through all of 26 points but the last, which is joined to the point of that number.
/// Joined to 23 it is a twin of the line's end, which gives a symmetry that moves just those two.
[[nodiscard]] Rules forked_line(int joint);

/// A board of so many points, with random lines that may have a symmetry, and random rules.
[[nodiscard]] Rules random_rules(unsigned seed, int points, int most_stones);
/// The same with a random mix of the house rules, and enough stones for them to matter.
[[nodiscard]] Rules random_house_rules(unsigned seed, int points, int most_stones);

}  // namespace moulin::test
