#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "api/json/json.hpp"

// The other forms of what `api::standings_json` gives.

namespace moulin::tools {

/// For a terminal.
[[nodiscard]] std::string standings_table(const api::Json& results);

/// For a spreadsheet, with the first so many keys of a row as its columns. Names are escaped, so
/// that none is run as a formula.
[[nodiscard]] std::string standings_csv(const api::Json& results, std::size_t columns = SIZE_MAX);

/// How many games a text of `standings_csv` adds up. For any other text the number means nothing.
[[nodiscard]] std::size_t games_counted_in(std::string_view csv);

}  // namespace moulin::tools
