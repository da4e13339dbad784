#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "indexing/sector_index.hpp"

namespace moulin {

using LoopTask = std::function<void(std::size_t item, int thread)>;

/// Calls task(item, thread) for each item below `count`, handing them out in order as threads come
/// free. If tasks throw, later items are dropped and the earliest item's exception is rethrown.
void parallel_for(int threads, std::size_t count, const LoopTask& task);

/// Takes the place of `parallel_for`, so that a benchmark can simulate more cores.
using LoopRunner = std::function<void(int threads, std::size_t count, const LoopTask& task)>;

/// The threads of one process, and its parallel loops over slabs.
struct Threads {
    using SlabTask = std::function<void(int slab, int thread)>;

    int count = 1;
    /// A loop over fewer positions stays on one thread. Waking a thread that has to share its
    /// core can take longer than a small sweep does.
    std::uint64_t grain = 1 << 20;
    const LoopRunner* runner = nullptr;

    /// A parallel loop over so many items.
    void run(std::size_t items, const LoopTask& task) const {
        if (runner != nullptr) return (*runner)(count, items, task);
        parallel_for(count, items, task);
    }
    /// Runs the task for each slab. Together they take as long as a sweep of `positions` would.
    void for_each(const std::vector<int>& slabs, std::uint64_t positions,
                  const SlabTask& task) const {
        const Threads useful{positions < grain ? 1 : count, grain, runner};
        useful.run(slabs.size(), [&](std::size_t i, int thread) { task(slabs[i], thread); });
    }
    void for_each_slab(const SectorIndex& index, const SlabTask& task) const {
        for_each(index.slabs(), index.size(), task);
    }
};

}  // namespace moulin
