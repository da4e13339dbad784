#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>

namespace moulin {

/// Provides the tables' buffers, and reuses them, since the system must zero every fresh page.
///
/// It frees all idle buffers before it maps another, and reuses each only for cells of one size. So
/// it never holds more than the most that were in use at once, each at the largest size.
class MemoryPool {
public:
    /// Uninitialised memory, which goes back to the pool when it is destroyed.
    using Buffer = std::unique_ptr<void, std::function<void(void*)>>;

    /// Maps every buffer large enough for so many cells, so that it suits all later tables. Pages
    /// that are never touched cost nothing.
    void set_least_cells(std::uint64_t cells) { least_cells_ = cells; }

    /// A buffer with padding for a kernel to read past the end. Throws std::bad_alloc.
    [[nodiscard]] Buffer acquire(std::uint64_t cells, std::size_t cell_size);
    void free_idle() { idle_.clear(); }

private:
    // By the size of their cells, then by their bytes.
    std::multimap<std::pair<std::size_t, std::size_t>, std::shared_ptr<void>> idle_;
    std::uint64_t least_cells_ = 0;
};

}  // namespace moulin
