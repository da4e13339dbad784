#pragma once

#include <span>
#include <utility>

#include "indexing/sector_index.hpp"
#include "solver/tables/cell.hpp"
#include "solver/tables/memory_pool.hpp"

namespace moulin {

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
        return {static_cast<Cell*>(memory_->data), index_.size()};
    }
    [[nodiscard]] std::span<const Cell> cells() const {
        return {static_cast<const Cell*>(memory_->data), index_.size()};
    }
    [[nodiscard]] std::span<Cell> slab(int number) {
        return cells().subspan(index_.start(number), index_.size(number));
    }
    [[nodiscard]] std::span<const Cell> slab(int number) const {
        return cells().subspan(index_.start(number), index_.size(number));
    }

    Unit unit = Unit::plies;

private:
    SectorIndex index_;
    MemoryPool::Buffer memory_;
};

}  // namespace moulin
