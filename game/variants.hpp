#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace moulin {

/// A game that is known by name.
struct Variant {
    std::string title;
    std::vector<std::string> other_names;
    Rules rules;
};

[[nodiscard]] std::vector<Variant> variants();

/// The default rules of a variant, by any of its names. Throws InputError, which lists the names.
[[nodiscard]] Rules variant_rules(std::string_view name);

}  // namespace moulin
