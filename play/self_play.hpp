#pragma once

#include <cstdint>

#include "analysis/game_source.hpp"
#include "db/database.hpp"

namespace moulin {

/// Games between the levels, with White beginning. The seed draws the players of each, and fixes
/// their moves. `hard` takes part if `may_read` is set, and the database has the start and
/// distances; the levels below it read no database. `perfect` would take too long, and so
/// would the search for forced gains.
[[nodiscard]] GameSource self_play(const Database& database, std::uint64_t seed,
                                   bool may_read = true);

}  // namespace moulin
