#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "db/database.hpp"

namespace moulin::test {

struct Agreement {
    std::uint64_t boards = 0;  ///< That the oracle has valued.
    int longest = 0;           ///< The greatest distance among them.
    std::uint64_t banned = 0;  ///< The positions with a ban that it has met.
    std::vector<std::string> faults;
};

/// Compares a database with the oracle: the value of at least one board of every symmetry class,
/// and the number of boards that have each value. A sector that is missing is a fault, unless it
/// lies beyond the endgames of up to `endgame_stones`.
[[nodiscard]] Agreement compare_with_oracle(const Database& database,
                                            std::optional<int> endgame_stones = std::nullopt);

/// The bytes of each file in a folder, by its name.
using Contents = std::map<std::string, std::string>;
[[nodiscard]] Contents contents_of(const std::filesystem::path& folder);

}  // namespace moulin::test
