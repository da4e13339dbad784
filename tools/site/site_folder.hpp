#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "db/storage/file.hpp"

namespace moulin::tools {

/// The index: the one file that says which page and which databases the site has now.
inline constexpr const char* site_file = "site.json";
inline constexpr const char* site_kind = "moulin-site";
inline constexpr const char* site_pages = "app/";
inline constexpr const char* site_databases = "databases/";
inline constexpr const char* listing_file = "files.json";

/// The contents of files, by their paths within the site.
using SiteFiles = std::map<std::string, std::string>;

/// Paths that moulin wrote, each with the `content_name` of what it wrote there. That is empty for
/// a copy of a database's bytes, which nobody edits. A folder of pieces ends in a slash.
using Written = std::set<std::pair<std::string, std::string>>;

struct SiteSize {
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;

    friend SiteSize operator+(SiteSize a, SiteSize b) {
        return {a.files + b.files, a.bytes + b.bytes};
    }
};

/// Throws DatabaseError.
[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

/// The folder that a site is written into, perhaps over an earlier one. Paths are within it.
///
/// A hidden file lists what moulin wrote, and nothing else is ever replaced or removed. A file that
/// is right already is left alone, so that an upload can skip it.
class SiteFolder {
public:
    /// Plans to write these files, and pieces into these folders. Throws InputError if the folder
    /// holds other files and no site, or if a file of its owner is in the way. Else DatabaseError.
    SiteFolder(std::filesystem::path folder, SiteFiles files,
               const std::vector<std::string>& piece_folders);

    void write_piece(const std::string& path, std::string_view content);
    /// Writes the planned files, the index last.
    void write_files();

    using Choice = std::function<bool(const std::string& path)>;
    /// The size of the chosen files that only the site before this one needed.
    [[nodiscard]] SiteSize replaced(const Choice& chosen) const;
    /// Removes what only earlier sites needed, but for the chosen files of the site before this
    /// one. Returns how many files it has removed.
    std::uint64_t remove_earlier(const Choice& stays);

    /// Planned files that keep their owner's edits, since moulin has no change to make to them.
    [[nodiscard]] const std::vector<std::string>& edited() const { return edited_; }

private:
    void read_ledger();
    void write_ledger() const;
    void check_owners_files();
    /// The files of an entry that are still as moulin wrote them.
    [[nodiscard]] std::vector<std::filesystem::path> intact(const Written::value_type& entry) const;

    std::filesystem::path folder_;
    std::optional<FolderLock> lock_;
    SiteFiles files_;
    Written planned_;
    Written last_;    ///< By the last run that came to its end.
    Written others_;  ///< By runs before that, and by interrupted ones.
    std::vector<std::string> edited_;
};

}  // namespace moulin::tools
