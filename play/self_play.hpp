#pragma once

#include <cstdint>

#include "analysis/data/sampling.hpp"
#include "db/database.hpp"

namespace moulin {

/// Games between the levels, with White beginning. The seed draws the players of each, and fixes
/// their moves. `hard` takes part if the database has the start and distances. `perfect` would take
/// too long, and so would the search for forced gains.
[[nodiscard]] GameSource self_play(const Database& database, std::uint64_t seed);

/// Far cheaper games, fixed by the seed, that read no database. Each move comes from a search of
/// one or two plies, drawn anew: fixed pairs of such players would repeat each other's games.
[[nodiscard]] GameSource quick_games(const Rules& rules, std::uint64_t seed);

}  // namespace moulin
