#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "api/json/json.hpp"
#include "db/database.hpp"

// The objects of docs/data.md that describe whole databases.

namespace moulin::api {

/// `rules` and `version`, with which every result begins that may be archived.
[[nodiscard]] Json provenance(const Rules& rules);

/// The list of `list --json`. A database that cannot be read has an `error`.
[[nodiscard]] Json databases_json(const std::filesystem::path& home);

/// The object of `compare --json`. `progress` is that of `compare`.
[[nodiscard]] Json comparison_json(const Database& first, const Database& second,
                                   const std::function<void(std::uint64_t)>& progress);

}  // namespace moulin::api
