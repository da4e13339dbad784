#pragma once

#include <optional>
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

[[nodiscard]] const std::vector<Variant>& variants();

/// By any of its names or its title, whatever the case and punctuation.
[[nodiscard]] std::optional<Variant> find_variant(std::string_view name);

/// The default rules of a variant, by any of its names. Throws InputError, which lists the names.
[[nodiscard]] Rules variant_rules(std::string_view name);

}  // namespace moulin
