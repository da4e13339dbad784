#pragma once

#include <filesystem>

#include "game/json.hpp"
#include "tools/site/site_folder.hpp"

namespace moulin::tools {

/// What moulin 1.0 wrote into a site's folder, from its site.json. That has one checksum for all
/// files of the page, so if one of them was edited, they all count as the owner's.
///
/// Throws nlohmann's exception if the file is not such a site's.
[[nodiscard]] Written written_in_first_format(const std::filesystem::path& folder, Json site);

}  // namespace moulin::tools
