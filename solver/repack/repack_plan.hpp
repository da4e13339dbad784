#pragma once

#include <map>
#include <optional>
#include <set>

#include "solver/tables/sector_store.hpp"

namespace moulin {

/// Chooses the sectors to derive: those whose values are dropped, and found by look-ahead. It goes
/// by the sound files' summaries alone, so a stopped repack finds the same ones again.
///
/// A chain gets up to `plies` sectors with stones in hand; by default as many as it may have among
/// those that are derived `now`.
[[nodiscard]] std::set<Sector> choose_derived(const SectorStore& store,
                                              const std::map<Sector, SectorHead>& heads,
                                              const std::set<Sector>& now,
                                              std::optional<int> plies);

}  // namespace moulin
