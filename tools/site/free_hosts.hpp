#pragma once

#include <span>
#include <string>

#include "tools/site/site_database.hpp"

namespace moulin::tools {

/// Whether both Cloudflare Pages and GitHub Pages take a site of that size.
[[nodiscard]] bool fits_free_hosts(SiteSize size);

/// Lines that say where a site can go. If it is too large for those hosts, they name the commands
/// that would make the databases in it small enough.
[[nodiscard]] std::string hosting_advice(SiteSize size, std::span<const SiteDatabase> copied);

}  // namespace moulin::tools
