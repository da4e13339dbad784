#pragma once

#include <set>
#include <vector>

#include "db/storage/file.hpp"
#include "tools/site/site_files.hpp"

namespace moulin::tools {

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

/// The folder that a site is written into, perhaps over an earlier one. Paths are within it.
///
/// A hidden file lists what moulin wrote, and nothing else is ever replaced or removed. A file that
/// is right already is left alone, so that an upload can skip it.
class SiteFolder {
public:
    /// Plans to write these files, and these folders of pieces. Throws InputError if the folder
    /// holds other files and no site, or if a file of its owner is in the way. Else DatabaseError.
    SiteFolder(std::filesystem::path folder, SiteFiles files, Written pieces);

    void write_piece(const std::string& path, std::string_view content);
    /// Writes the planned files, the index last.
    void write_files();

    /// What only the site before this one needed in those folders.
    [[nodiscard]] Written replaced(const std::vector<std::string>& folders) const;
    [[nodiscard]] SiteSize size_of(const Written& entries) const;
    /// Removes all else that only earlier sites needed, and returns how many files that was.
    std::uint64_t remove_earlier(const Written& staying);

    /// Planned files that keep their owner's edits, since moulin has no change to make to them.
    [[nodiscard]] const std::set<std::string>& edited() const { return edited_; }

private:
    void read_ledger();
    void write_ledger() const;
    void check_owners_files();
    void write(const std::string& path, std::string_view content) const;
    [[nodiscard]] bool is_needed(const Written::value_type& entry) const;
    /// The files of an entry that are still as moulin wrote them.
    [[nodiscard]] std::vector<std::filesystem::path> intact(const Written::value_type& entry) const;

    std::filesystem::path folder_;
    std::optional<FolderLock> lock_;
    SiteFiles files_;
    Written planned_;
    Written last_;    ///< By the last run that came to its end.
    Written others_;  ///< By runs before that, and by interrupted ones.
    std::set<std::string> edited_;
};

}  // namespace moulin::tools
