#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "game/rules.hpp"

namespace moulin {

/// `$MOULIN_HOME`, else `$XDG_DATA_HOME/moulin`, else `~/.local/share/moulin`.
[[nodiscard]] std::filesystem::path database_home();

/// A folder name that tells these rules from all others, such as "nine-100" or "six-end".
[[nodiscard]] std::string folder_name(const Rules& rules);

/// Whether the folder has a manifest, sound or not.
[[nodiscard]] bool holds_database(const std::filesystem::path& folder);

/// The folders directly under `home` that hold a database, in order of name.
[[nodiscard]] std::vector<std::filesystem::path> find_databases(const std::filesystem::path& home);

}  // namespace moulin
