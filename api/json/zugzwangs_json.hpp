#pragma once

#include "analysis/data/zugzwangs.hpp"

namespace moulin::api {

/// The object of docs/data.md, with `listed` positions of each kind, on one line with no line end.
/// It is written in pieces as they are found, and not begun if the sector is refused.
void write_zugzwangs_json(const Database& database, Sector sector, std::uint64_t listed,
                          const std::function<void(std::string_view)>& write,
                          std::uint64_t memory = default_sector_memory);

/// The same as one text.
[[nodiscard]] std::string zugzwangs_json(const Database& database, Sector sector,
                                         std::uint64_t listed,
                                         std::uint64_t memory = default_sector_memory);

}  // namespace moulin::api
