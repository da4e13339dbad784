#pragma once

#include <filesystem>
#include <optional>

#include "game/rules.hpp"

// Finds out what a folder holds when its manifest is missing or damaged.

namespace moulin {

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

}  // namespace moulin
