#pragma once

#include <optional>
#include <string_view>

#include "game/options/rule_table.hpp"

// A rule is idle in a game if its value makes no difference there, as the number of stones at which
// flying begins makes none without flying.

namespace moulin {

/// Why the game would be the same if `rule` had the `other` value, such as "no side ever flies".
/// None if it might differ.
[[nodiscard]] std::optional<std::string_view> why_idle(const Rules& rules, const Rule& rule,
                                                       RuleValue other);

/// The same game, with each idle rule as `usual` has it.
[[nodiscard]] Rules without_idle_rules(Rules rules, const Rules& usual);

}  // namespace moulin
