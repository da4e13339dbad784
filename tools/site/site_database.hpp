#pragma once

#include "db/database.hpp"
#include "tools/site/site_folder.hpp"

namespace moulin::tools {

/// A database as a site holds it (docs/site.md). Each file is cut into parts, which are named by
/// their contents, and each part into pieces, which are small enough to be fetched whole.
struct SiteDatabase {
    struct Part {
        ByteRange range;
        std::string place;       ///< The folder of its pieces within the site, ending in a slash.
        std::uint64_t checksum;  ///< Quicker to check again than the name.
    };

    /// Checks every checksum, since a site's visitors could mend nothing. Throws DatabaseError.
    SiteDatabase(const Database& database, std::uint64_t max_piece_size);

    void write_pieces(SiteFolder& site) const;

    std::filesystem::path folder;
    std::string name;     ///< That of its folder, as `moulin serve` has it.
    std::string place;    ///< Its folder within the site, ending in a slash.
    std::string listing;  ///< The text of files.json.
    std::uint64_t piece_size = 64 << 10;
    std::vector<Part> parts;
    SiteSize size;         ///< Of all its pieces.
    int search_depth = 0;  ///< The most plies that a probe searches: 0 but in a smallest form.
};

}  // namespace moulin::tools
