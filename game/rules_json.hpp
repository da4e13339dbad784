#pragma once

#include <string>
#include <string_view>

#include "game/rules.hpp"

namespace moulin {

/// Reads a board file (docs/variants.md). Throws InputError, which names what is wrong.
[[nodiscard]] Rules parse_rules(std::string_view json);

/// The complete rules as a board file. Equal rules of one name give equal text.
[[nodiscard]] std::string to_json(const Rules& rules);

}  // namespace moulin
