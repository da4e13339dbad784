#pragma once

#include "analysis/data/zugzwangs.hpp"
#include "analysis/openings/opening_tree.hpp"
#include "analysis/puzzles/puzzle.hpp"
#include "api/json/json.hpp"

// Positions to study: puzzles, openings and zugzwangs.

namespace moulin::api {

/// The object of docs/puzzles.md.
[[nodiscard]] Json puzzle_json(const Rules& rules, const Puzzle& puzzle);
/// A list of those.
[[nodiscard]] Json puzzles_json(const Rules& rules, const std::vector<Puzzle>& puzzles);

/// Takes, piece by piece, an object that may not fit in memory. That is one line with no line end.
using TextSink = std::function<void(std::string_view)>;

/// All that `writer` gives to its sink.
[[nodiscard]] std::string whole_text(const std::function<void(const TextSink&)>& writer);

/// The object of docs/openings.md, with these of the tree's positions.
void write_openings_json(const OpeningTree& tree, std::span<const Opening> listed,
                         const TextSink& write);

/// The object of docs/data.md, with `listed` positions of each kind. They are written as they are
/// found, and nothing is if the sector is refused.
void write_zugzwangs_json(const Database& database, Sector sector, std::uint64_t listed,
                          const TextSink& write, std::uint64_t memory = default_sector_memory);

}  // namespace moulin::api
