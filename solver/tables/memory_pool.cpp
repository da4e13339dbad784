#include "solver/tables/memory_pool.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace moulin {

MemoryPool::Buffer MemoryPool::acquire(std::uint64_t cells, std::size_t cell_size) {
    constexpr std::size_t slack = 4096;
    const std::size_t bytes = std::max(cells, least_cells_) * cell_size + slack;
    auto fit = idle_.lower_bound({cell_size, bytes});
    if (fit == idle_.end() || fit->first.first != cell_size) {
        idle_.clear();
        void* const pages =
            ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
        ::madvise(pages, bytes, MADV_HUGEPAGE);  // Rows are read at random, so huge pages help.
#endif
        fit = idle_.insert({{cell_size, bytes}, {pages, [=](void* at) { ::munmap(at, bytes); }}});
    }
    const auto taken = *fit;
    idle_.erase(fit);
    return {taken.second.get(), [this, taken](void* /*pages*/) { idle_.insert(taken); }};
}

}  // namespace moulin
