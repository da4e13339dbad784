#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "db/error.hpp"
#include "indexing/sector_graph.hpp"

/// A chain is a run of derived sectors in which a move leads from each to the next.
namespace moulin {

/// The most consecutive plies of the placing phase whose values a database may omit.
inline constexpr int max_search_plies = 8;
/// A chain may end in one derived sector with no stones in hand.
inline constexpr int max_chain_length = max_search_plies + 1;

/// The sectors in the longest chain from this one: 0 if it is not derived, and 1 if its successors
/// are all stored. It counts no further than `max_chain_length + 1`, so it ends on a cycle too.
[[nodiscard]] int chain_length(const SectorGraph& graph, Sector sector,
                               const std::function<bool(Sector)>& is_derived);

/// Whether a move leads from one of these sectors to another.
[[nodiscard]] bool is_chained(const SectorGraph& graph, const std::set<Sector>& derived);

/// The error for a sector whose chain is longer than the format allows.
[[nodiscard]] DatabaseError overlong_chain(const std::filesystem::path& file);

}  // namespace moulin
