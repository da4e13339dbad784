#pragma once

#include <cstddef>

#include "analysis/summary.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// The object of docs/analyze.md, with so many of the positions where most went wrong.
[[nodiscard]] Json summary_json(const Summary& summary, std::size_t positions);

}  // namespace moulin::api
