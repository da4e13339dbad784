#pragma once

#include <string_view>

#include "game/situation.hpp"

// A position as Malom copies it to the clipboard: 38 fields between commas.

namespace moulin {

/// By its shape, so that a line with a slip in it is reported as Malom's.
[[nodiscard]] bool is_malom_line(std::string_view text);

/// Throws InputError.
[[nodiscard]] Setup parse_malom_line(const Rules& rules, std::string_view text);

}  // namespace moulin
