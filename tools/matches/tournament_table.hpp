#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "play/standings.hpp"
#include "tools/matches/entrant.hpp"

namespace moulin::tools {

/// For a terminal.
[[nodiscard]] std::string standings_table(std::span<const Standing> rows,
                                          std::span<const Entrant> entrants);

/// For a spreadsheet. Names are escaped, so that none is run as a formula.
[[nodiscard]] std::string standings_csv(std::span<const Standing> rows,
                                        std::span<const Entrant> entrants);

/// How many games a text of `standings_csv` adds up. For any other text the number means nothing.
[[nodiscard]] std::size_t games_counted_in(std::string_view csv);

}  // namespace moulin::tools
