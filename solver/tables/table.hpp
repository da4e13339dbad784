#pragma once

#include <span>
#include <utility>
#include <vector>

#include "indexing/sector_index.hpp"
#include "solver/tables/cell.hpp"
#include "solver/tables/memory_pool.hpp"

namespace moulin {

/// How many of a slab's positions have a value.
struct SlabCount {
    Value value;
    std::uint32_t positions;
};
/// For each slab, by its number, the counts of its wins and losses. The rest are draws.
using SlabCounts = std::vector<std::vector<SlabCount>>;

/// A cell for each position of a sector, in the order of its index.
template <CellType Cell>
class Table {
public:
    /// The cells start uninitialised.
    Table(MemoryPool& pool, SectorIndex index)
        : index_(std::move(index)), memory_(pool.acquire(index_.size(), sizeof(Cell))) {}

    [[nodiscard]] const SectorIndex& index() const { return index_; }
    [[nodiscard]] Sector sector() const { return index_.sector(); }

    [[nodiscard]] std::span<Cell> cells() {
        return {static_cast<Cell*>(memory_.get()), index_.size()};
    }
    [[nodiscard]] std::span<const Cell> cells() const {
        return {static_cast<const Cell*>(memory_.get()), index_.size()};
    }
    [[nodiscard]] std::span<Cell> slab(int number) {
        return cells().subspan(index_.start(number), index_.size(number));
    }
    [[nodiscard]] std::span<const Cell> slab(int number) const {
        return cells().subspan(index_.start(number), index_.size(number));
    }

    Unit unit = Unit::plies;
    SlabCounts known_counts;  ///< Empty, unless whatever filled the cells has counted them.

private:
    SectorIndex index_;
    MemoryPool::Buffer memory_;
};

}  // namespace moulin
