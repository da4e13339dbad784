#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/rules.hpp"
#include "solver/retrograde/retrograde.hpp"
#include "solver/schedule/job.hpp"
#include "solver/schedule/scheduler.hpp"
#include "solver/system/threads.hpp"

namespace moulin {

/// Choices that change how a solve runs, and never its result. Tests vary them.
struct Tuning {
    double dense_share = CycleOptions{}.dense_share;
    int longest_coded = CycleOptions{}.longest_coded;
    std::uint64_t grain = Threads{}.grain;
    const LoopRunner* runner = nullptr;
};

struct SolveOptions {
    Job job;
    std::optional<int> max_stones;        ///< Only the endgames of up to so many stones in all.
    std::optional<std::uint64_t> memory;  ///< In bytes; by default, what the machine offers.
    bool repair = false;                  ///< Also rebuild the files that fail their checksums.
    bool ignore_disk = false;             ///< Start even if the disk seems too small.
    Tuning tuning;
};

/// What a solve has to do, and what that is expected to take.
struct Forecast {
    std::size_t sectors = 0;  ///< Of the whole request, solved or not.
    std::uint64_t positions = 0;
    std::size_t sectors_left = 0;  ///< The rest is for what is not solved yet.
    std::uint64_t positions_left = 0;
    int threads = 1;
    std::uint64_t memory = 0;  ///< The least budget that will do, in bytes.
    std::uint64_t disk = 0;
    Prediction prediction{};  ///< In seconds.
};

struct Solved : Forecast {
    std::vector<RankShare> shares;  ///< None without a network.
};

inline constexpr int max_ranks = 4096;

/// Changes nothing on disk.
[[nodiscard]] Forecast forecast(const Rules& rules, const SolveOptions& options, int ranks = 1);

/// Builds a database, or goes on with one. With a network, every rank calls this, and only
/// the coordinator learns what was solved.
///
/// It refuses, before it touches anything, a folder with other files, other rules or another
/// writer, and a machine with too little memory or disk. Throws InputError, DatabaseError or
/// MemoryShortage.
Solved solve(const Rules& rules, const SolveOptions& options);

}  // namespace moulin
