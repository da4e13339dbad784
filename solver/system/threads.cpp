#include "solver/system/threads.hpp"

#include <omp.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace moulin {

void parallel_for(int threads, std::size_t count, const LoopTask& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> end = count;
    std::exception_ptr failure;
    std::mutex mutex;
#pragma omp parallel num_threads(threads) if (count > 1)
    for (std::size_t item = next++; item < end; item = next++) {
        try {
            task(item, omp_get_thread_num());
        } catch (...) {  // No exception may leave an OpenMP region.
            const std::lock_guard lock(mutex);
            if (item < end) {
                end = item;
                failure = std::current_exception();
            }
        }
    }
    if (failure) std::rethrow_exception(failure);
}

void Threads::run(std::size_t items, const LoopTask& task) const {
    if (runner != nullptr) return (*runner)(count, items, task);
    parallel_for(count, items, task);
}

void Threads::for_each(const std::vector<int>& slabs, std::uint64_t positions,
                       const SlabTask& task) const {
    const int useful = positions < grain ? 1 : count;
    Threads{useful, grain, runner}.run(slabs.size(),
                                       [&](std::size_t i, int thread) { task(slabs[i], thread); });
}

}  // namespace moulin
