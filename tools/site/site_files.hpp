#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace moulin::tools {

/// The index: the one file that says which page and which databases the site has now.
inline constexpr const char* site_file = "site.json";
inline constexpr const char* site_kind = "moulin-site";
inline constexpr const char* site_pages = "app/";
inline constexpr const char* site_databases = "databases/";
inline constexpr const char* listing_file = "files.json";

/// The contents of files, by their paths within the site.
using SiteFiles = std::map<std::string, std::string>;

/// The whole file, or a range of it. Throws DatabaseError.
[[nodiscard]] std::string contents_of(const std::filesystem::path& file, std::uint64_t offset = 0,
                                      std::optional<std::uint64_t> size = {});

/// The first twelve hex digits of the SHA-256 of some bytes. A site names its files by them.
[[nodiscard]] std::string content_name(std::string_view bytes);

struct StaticFiles {
    /// Holds the page's code and the reader, and is named by their contents. It ends in a slash.
    std::string page_folder;
    SiteFiles files;
};

/// All files of a site but its index and its databases. The code is taken from `reader`, or else
/// from beside this program. Throws InputError, which names the script, if it is not there.
[[nodiscard]] StaticFiles static_files(const std::optional<std::filesystem::path>& reader);

}  // namespace moulin::tools
