#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "db/storage/storage.hpp"
#include "game/options/rule_table.hpp"
#include "game/value.hpp"

namespace moulin {

inline constexpr const char* manifest_file = "manifest.json";

/// The contents of a database's manifest.json.
struct Manifest {
    Rules rules;
    bool distances = true;  ///< Whether every sector's file holds them.
    /// Whether a move may lead from one derived sector to another, which version 1 forbids.
    bool chained = false;

    /// The value as this database gives it.
    [[nodiscard]] Value as_read(Value value) const {
        return distances ? value : Value{value.outcome, 0};
    }
};

[[nodiscard]] inline std::filesystem::path manifest_path(const std::filesystem::path& folder) {
    return folder / manifest_file;
}

/// A hash of the rules less their name, which ties each sector's file to its game.
[[nodiscard]] std::uint64_t fingerprint(const Rules& rules);

/// The first version of the format that knows these rules. An older reader then calls a database
/// with an added rule or a larger board newer, not damaged.
[[nodiscard]] int format_version(const Rules& rules);

[[nodiscard]] std::string to_json(const Manifest& manifest);

/// These throw DatabaseError; `file` is for its text.
[[nodiscard]] Manifest parse_manifest(std::string_view text, const std::filesystem::path& file);
[[nodiscard]] Manifest read_manifest(const Storage& storage);
[[nodiscard]] Manifest read_manifest(const std::filesystem::path& folder);

/// Throws DatabaseError, which lists the differences, unless `found` equals `wanted`.
void require_rules(const std::filesystem::path& folder, const Rules& found, const Rules& wanted);

}  // namespace moulin
