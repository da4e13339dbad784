#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "game/rules.hpp"

namespace moulin {

inline constexpr std::size_t max_board_file_bytes = std::size_t{1} << 16;
inline constexpr int max_board_file_nesting = 8;

/// Reads a board file (docs/variants.md). Throws InputError, which names what is wrong.
[[nodiscard]] Rules parse_rules(std::string_view text);

/// The complete rules as a board file. Equal rules of one name give equal text.
[[nodiscard]] std::string to_json(const Rules& rules);

}  // namespace moulin
