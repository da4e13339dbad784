#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace moulin {

/// Provides the tables' buffers, and reuses them, since the system must zero every fresh page.
///
/// It frees all idle buffers before it maps another, and reuses each only for cells of one size. So
/// it never holds more than the most that were in use at once, each at the largest size.
class MemoryPool {
    struct Mapping;
    struct Release {
        MemoryPool* pool;
        void operator()(Mapping* mapping) const;
    };
    struct Mapping {
        Mapping(std::size_t bytes, std::size_t cell_bytes);
        Mapping(const Mapping&) = delete;
        Mapping& operator=(const Mapping&) = delete;
        ~Mapping();

        void* data;
        std::size_t size;
        std::size_t cell_size;
    };

public:
    /// Its `data` is uninitialised. It goes back to the pool when it is destroyed.
    using Buffer = std::unique_ptr<Mapping, Release>;

    /// Maps every buffer large enough for so many cells, so that it suits all later tables. Pages
    /// that are never touched cost nothing.
    void set_least_cells(std::uint64_t cells) { least_cells_ = cells; }

    /// A buffer with padding for a kernel to read past the end. Throws std::bad_alloc.
    [[nodiscard]] Buffer acquire(std::uint64_t cells, std::size_t cell_size);
    void free_idle() { idle_.clear(); }

private:
    std::vector<std::unique_ptr<Mapping>> idle_;
    std::uint64_t least_cells_ = 0;
};

}  // namespace moulin
