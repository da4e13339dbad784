#pragma once

#include "analysis/puzzles/puzzle.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// The object of docs/puzzles.md.
[[nodiscard]] Json puzzle_json(const Rules& rules, const Puzzle& puzzle);
/// A list of those.
[[nodiscard]] Json puzzles_json(const Rules& rules, const std::vector<Puzzle>& puzzles);

}  // namespace moulin::api
