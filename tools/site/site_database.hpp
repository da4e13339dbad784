#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "db/database.hpp"
#include "tools/site/site_folder.hpp"

namespace moulin::tools {

/// A database as a site holds it (docs/site.md). Each file is cut into parts, which are named by
/// their contents, and each part into pieces, which are small enough to be fetched whole.
class SiteDatabase {
public:
    /// Checks every checksum, since a site's visitors could mend nothing. Throws DatabaseError.
    SiteDatabase(const Database& database, std::uint64_t max_piece_size);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// That of its folder, as `moulin serve` has it.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Its folder within the site, ending in a slash.
    [[nodiscard]] std::string place() const { return site_databases + name_ + '/'; }
    /// The text of files.json.
    [[nodiscard]] const std::string& listing() const { return listing_; }
    [[nodiscard]] std::uint64_t piece_size() const { return piece_size_; }
    /// Of all its pieces.
    [[nodiscard]] SiteSize size() const { return size_; }
    /// The most plies that a probe searches: 0 unless the database is in a smallest form.
    [[nodiscard]] int search_depth() const { return search_depth_; }

    [[nodiscard]] std::vector<std::string> piece_folders() const;
    void write_pieces(SiteFolder& site) const;

private:
    struct Part {
        std::string file;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::string name{};
        std::uint64_t checksum = 0;  ///< Quicker to check again than the name.
    };

    [[nodiscard]] std::string read(const Part& part) const;

    std::filesystem::path folder_;
    std::string name_;
    std::uint64_t piece_size_ = 64 << 10;
    std::vector<Part> parts_;
    SiteSize size_;
    int search_depth_ = 0;
    std::string listing_;
};

}  // namespace moulin::tools
