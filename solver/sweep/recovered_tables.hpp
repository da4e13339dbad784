#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "solver/tables/table_files.hpp"

namespace moulin {

/// The tables of derived sectors that were computed lately, compressed in memory.
///
/// A sector has two successors or more, so without them each link of a chain of derived sectors
/// would double the sweeps that it takes to load the first.
class RecoveredTables {
public:
    /// Holds the two largest plies of placing of the standard game.
    static constexpr std::uint64_t ample_bytes = std::uint64_t{1} << 30;

    /// Sets the memory budget. Until then no table is kept.
    void allow(std::uint64_t bytes) { budget_ = bytes; }

    /// The table must be whole, and count plies. The oldest ones make room for it.
    template <CellType Cell>
    void keep(const Table<Cell>& table, const Kernel& kernel, Threads threads);

    template <CellType Cell>
    [[nodiscard]] std::optional<Table<Cell>> find(const SectorStore& store, Sector sector,
                                                  const ValueMap& convert, MemoryPool& pool,
                                                  const Kernel& kernel, Threads threads) const;

private:
    struct Entry {
        Sector sector;
        std::vector<Value> values;  // By symbol.
        std::vector<Bytes> blocks;
        std::uint64_t bytes = 0;
    };

    std::uint64_t budget_ = 0;
    std::uint64_t bytes_ = 0;
    std::deque<Entry> oldest_first_;
};

}  // namespace moulin
