#pragma once

#include <filesystem>
#include <optional>

#include "db/format/manifest.hpp"

/// What a folder holds, judged by its files: its manifest may be missing or damaged.
namespace moulin {

/// Whether a manifest or a sector would have that name.
[[nodiscard]] bool has_database_name(const std::filesystem::path& file);

/// Removes the unfinished files that a stopped writer left. The caller holds the folder's lock.
void remove_leftovers(const std::filesystem::path& folder);

/// The size of the database's files together.
[[nodiscard]] std::uint64_t database_bytes(const std::filesystem::path& folder);

/// The name of some file that keeps a new solve out of the folder.
[[nodiscard]] std::optional<std::filesystem::path> foreign_file(
    const std::filesystem::path& folder);

[[nodiscard]] bool holds_sectors(const std::filesystem::path& folder);
[[nodiscard]] bool was_solved_under(const std::filesystem::path& folder, const Rules& rules);

/// The rules whose fingerprint the folder's sectors bear, under the name of their variant.
///
/// A hash cannot be undone, so this tries the likely rules: each variant with at most one house
/// rule, and with no move limit or one of up to 200 plies.
[[nodiscard]] std::optional<Rules> recover_rules(const std::filesystem::path& folder);

/// The manifest for a solve to work under: the folder's own if it has a sound one.
struct FolderManifest {
    Manifest manifest;
    bool is_written;
};

/// Changes nothing. Throws DatabaseError if the folder holds other files or other rules. With
/// `repair`, a manifest that is lost or damaged is made anew from the sectors.
[[nodiscard]] FolderManifest find_manifest(const std::filesystem::path& folder, const Rules& rules,
                                           bool repair);

}  // namespace moulin
