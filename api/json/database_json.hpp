#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "analysis/statistics.hpp"
#include "api/json/json.hpp"

// The objects of docs/data.md that describe databases and their sectors.

namespace moulin::api {

/// The four counts that name a sector.
[[nodiscard]] Json sector_object(Sector sector);

/// `wins`, `draws` and `losses`.
[[nodiscard]] Json outcomes_object(const OutcomeCounts& counts);

/// The object of `stats --json`.
[[nodiscard]] Json stats_object(const Database& database,
                                std::span<const SectorStatistics> sectors);

/// The list of `list --json`. A database that cannot be read has an `error`.
[[nodiscard]] Json databases_json(const std::filesystem::path& home);

/// The object of `compare --json`. `progress` is that of `compare`.
[[nodiscard]] Json comparison_json(const Database& first, const Database& second,
                                   const std::function<void(std::uint64_t)>& progress);

}  // namespace moulin::api
