#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/schedule/job.hpp"
#include "solver/tables/sector_store.hpp"

/// Whether a database's bytes are intact, and are those that others have got.
namespace moulin {

struct FileCheck {
    std::vector<Sector> sound;  ///< In the order of the sector graph.
    /// An error for each damaged file, and for each missing one that another sector needs.
    std::vector<DatabaseError> bad;
    /// The sum of all sectors' content checksums; none unless the database is whole and sound.
    std::optional<std::uint64_t> contents;
    /// What solver/verify/checksums.txt gives as the contents, if it has a line for the database.
    std::optional<std::uint64_t> published;
};

/// Checks the head and every block of each file that is there, without decoding any.
/// Throws DatabaseError only if the manifest is at fault.
[[nodiscard]] FileCheck check_files(const std::filesystem::path& folder,
                                    const ProgressCallback& report = {});

/// The same for one file. Returns its head, or throws DatabaseError.
SectorHead check_file(const SectorStore& store, Sector sector);

/// The line of the published list that stands for a database with these contents.
[[nodiscard]] std::string checksum_line(const Manifest& manifest, std::uint64_t contents);

}  // namespace moulin
