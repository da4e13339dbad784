#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/progress.hpp"

namespace moulin {

inline constexpr int max_threads = 1024;

/// What solving, proving and repacking all take.
struct Job {
    std::filesystem::path folder;
    std::optional<int> threads;  ///< By default, all that the machine offers.
    std::string kernel = "auto";
    ProgressCallback report;

    /// Throws InputError if `threads` is out of range.
    [[nodiscard]] int thread_count() const;
    /// The same, but by default no more than these steps can keep busy.
    [[nodiscard]] int thread_count(const std::vector<Step>& steps) const;
};

/// Removes the unfinished files that a stopped writer left. The caller holds the folder's lock.
void remove_leftovers(const std::filesystem::path& folder);

/// The size of the database's files together.
[[nodiscard]] std::uint64_t database_bytes(const std::filesystem::path& folder);

}  // namespace moulin
