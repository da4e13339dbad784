#pragma once

#include "analysis/statistics.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// The four counts that name a sector.
[[nodiscard]] Json sector_object(Sector sector);

/// `wins`, `draws` and `losses`.
[[nodiscard]] Json outcomes_object(const OutcomeCounts& counts);

/// The object of `stats --json`.
[[nodiscard]] Json stats_object(const Database& database,
                                std::span<const SectorStatistics> sectors);

}  // namespace moulin::api
