#pragma once

#include <cstddef>
#include <cstdint>

#include "analysis/summary.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// The object of docs/analyze.md, with so many of the positions where most went wrong.
[[nodiscard]] Json summary_json(const Summary& summary, std::size_t positions);

/// Who made a mistake, and where. The ply counts from 0.
[[nodiscard]] Json mistake_json(const Board& board, const Record& record, std::uint64_t game,
                                std::size_t ply);

}  // namespace moulin::api
