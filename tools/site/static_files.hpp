#pragma once

#include "tools/site/site_folder.hpp"

namespace moulin::tools {

struct StaticFiles {
    /// Holds the page's code and the reader, and is named by their contents. It ends in a slash.
    std::string page_folder;
    SiteFiles files;
};

/// All files of a site but its index and its databases. The code is taken from `reader`, or else
/// from beside this program. Throws InputError, which names the script, if it is not there.
[[nodiscard]] StaticFiles static_files(const std::optional<std::filesystem::path>& reader);

}  // namespace moulin::tools
