#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "db/summary.hpp"
#include "indexing/sector_graph.hpp"

/// Chooses the sectors to derive: those whose values are dropped, and found by look-ahead.
namespace moulin {

/// The zero-order entropy of a sector's values, in bits. Unlike the size of its file, this does not
/// change with repacking.
[[nodiscard]] std::uint64_t entropy(const SectorSummary& summary);

/// Adds to `derived` those sectors of `savings` that save most, such that no move leads from one
/// derived sector to another.
[[nodiscard]] std::set<Sector> choose_derived(const SectorGraph& graph,
                                              const std::map<Sector, std::uint64_t>& savings,
                                              std::set<Sector> derived);

/// Those sectors of `savings` that save most, such that no chain has more than `plies` sectors with
/// stones in hand, and after them one endgame.
[[nodiscard]] std::set<Sector> choose_chains(const SectorGraph& graph,
                                             const std::map<Sector, std::uint64_t>& savings,
                                             int plies);

}  // namespace moulin
