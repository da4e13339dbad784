#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "db/search/score.hpp"
#include "db/stored_values.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

/// All the values of a sector, in the order of its index.
struct SectorTable {
    const SectorIndex* index;
    std::vector<std::int16_t> scores;

    [[nodiscard]] Value at(std::uint64_t number) const { return value_with(scores[number]); }
    void append(Value value) { scores.push_back(static_cast<std::int16_t>(score_of(value))); }
};

using SectorTables = std::map<Sector, SectorTable>;

/// Reads these sectors whole. A derived one is computed from the tables of its successors, so each
/// position of a chain is valued once, where a search for each would value most of them many times.
///
/// None if that takes more than `max_bytes` at once, or a repack has just replaced a file. It calls
/// `checkpoint` often, which may throw. The tables need `stored` to live. Throws DatabaseError.
[[nodiscard]] std::optional<SectorTables> read_tables(const Manifest& manifest,
                                                      const SectorGraph& graph,
                                                      StoredValues& stored,
                                                      std::span<const Sector> sectors,
                                                      std::uint64_t max_bytes,
                                                      const std::function<void()>& checkpoint);

}  // namespace moulin
