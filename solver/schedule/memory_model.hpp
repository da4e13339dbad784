#pragma once

#include <vector>

#include "solver/schedule/plan.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// How one process spends its budget of memory.
struct MemoryLimits {
    std::uint64_t largest_table;   ///< In positions, among the steps that fit; zero if none does.
    std::size_t cache_bytes;       ///< For each Sweeper.
    std::uint64_t overflow_bytes;  ///< This and the next are those of CycleOptions.
    bool save_memory;
};

/// Bounds the memory that some steps take, on any board. All sizes are in bytes.
class MemoryModel {
public:
    MemoryModel(const SectorStore& store, const std::vector<Task>& steps);

    /// The least budget for all the steps.
    [[nodiscard]] std::uint64_t needed(int threads) const { return needed(threads, largest_); }
    /// The least budget for those whose tables have at most so many positions.
    [[nodiscard]] std::uint64_t needed(int threads, std::uint64_t largest_table) const;
    /// A budget that suffices even if every position of a cycle has a distance that overflows.
    [[nodiscard]] std::uint64_t needed_at_worst(int threads) const;

    /// Gives the search for shuttles its caches.
    void allow_caches(SectorStore& store, SweepContext& context, std::uint64_t budget,
                      int threads) const;

    [[nodiscard]] MemoryLimits divide(std::uint64_t budget, int threads) const;

private:
    std::vector<std::uint64_t> table_sizes_;  // Each step's largest.
    std::uint64_t largest_ = 0;
    double bytes_a_position_ = 0;  // Of the largest table.
    double overflow_a_position_;   // The part of that which the overflow lists may take.
    bool searches_shuttles_;
    bool searches_outcomes_;
    std::uint64_t fixed_;
    std::uint64_t a_thread_;
    int sweepers_a_thread_ = 1;
    std::size_t least_cache_ = 0;
};

}  // namespace moulin
