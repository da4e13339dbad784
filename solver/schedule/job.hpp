#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "solver/cluster/network.hpp"
#include "solver/schedule/task.hpp"

namespace moulin {

inline constexpr int max_threads = 1024;

/// The settings that solving, proving and repacking have in common.
struct Job {
    std::filesystem::path folder;
    std::optional<int> threads;  ///< By default, all that the machine offers.
    std::string kernel = "auto";
    ProgressCallback report;
    Network* network = nullptr;  ///< To the other ranks, if many processes run the job.
    double file_wait = 60;       ///< The seconds that another rank's file may take to appear.

    [[nodiscard]] bool is_coordinator() const {
        return network == nullptr || network->rank() == coordinator;
    }
    [[nodiscard]] int ranks() const { return network == nullptr ? 1 : network->size(); }
    /// The ranks that share this machine's processors and memory.
    [[nodiscard]] int local_ranks() const {
        return network == nullptr ? 1 : network->local_ranks();
    }

    /// By default no more than a game of so many positions can keep busy. Throws InputError if
    /// `threads` is out of range.
    [[nodiscard]] int thread_count(std::uint64_t positions = UINT64_MAX) const;

    /// Tries `visible` until it holds, for up to `file_wait` seconds. A shared file system may show
    /// one machine's new file to another only after a while.
    [[nodiscard]] bool wait_for_files(const std::function<bool()>& visible) const;
};

/// What one rank has done of a job.
struct RankShare {
    std::size_t steps_alone = 0;
    std::size_t steps_shared = 0;
    std::uint64_t positions = 0;
    double seconds = 0;  ///< That it was busy.
    std::uint64_t bytes_sent = 0;
};

/// Removes the unfinished files that a stopped writer left. The caller holds the folder's lock.
void remove_leftovers(const std::filesystem::path& folder);

/// The size of the database's files together.
[[nodiscard]] std::uint64_t database_bytes(const std::filesystem::path& folder);

}  // namespace moulin
