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

}  // namespace moulin
