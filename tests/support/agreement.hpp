#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "db/database.hpp"

namespace moulin::test {

struct Agreement {
    std::uint64_t boards = 0;  ///< That the oracle has valued.
    int longest = 0;           ///< The greatest distance among them.
    std::vector<std::string> faults;
};

/// Compares a database's solved sectors with the oracle: the value of at least one board of every
/// symmetry class, and the number of boards that have each value.
[[nodiscard]] Agreement compare_with_oracle(const Database& database);

/// The bytes of each file in a folder, by its name.
using Contents = std::map<std::string, std::string>;
[[nodiscard]] Contents contents_of(const std::filesystem::path& folder);

}  // namespace moulin::test
