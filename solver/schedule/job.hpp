#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "indexing/sector_graph.hpp"
#include "solver/cluster/network.hpp"

namespace moulin {

inline constexpr int max_threads = 1024;
inline constexpr double default_file_wait = 60;

/// The settings that solving, proving and repacking have in common.
struct Job {
    std::filesystem::path folder;
    std::optional<int> threads{};  ///< By default, all that the machine offers.
    std::string kernel = "auto";
    ProgressCallback report{};
    Network* network = nullptr;         ///< To the other ranks, if many processes run the job.
    std::optional<double> file_wait{};  ///< The seconds that another rank's file may take to show.

    [[nodiscard]] bool is_coordinator() const { return !network || network->rank == coordinator; }
    [[nodiscard]] int ranks() const { return network ? network->size : 1; }
    /// The ranks that share this machine's processors and memory.
    [[nodiscard]] int local_ranks() const { return network ? network->local_ranks : 1; }
};

/// What one rank has done of a job.
struct RankShare {
    std::size_t steps_alone = 0;
    std::size_t steps_shared = 0;
    std::uint64_t positions = 0;
    double seconds = 0;  ///< That it was busy.
    std::uint64_t bytes_sent = 0;
};

}  // namespace moulin
