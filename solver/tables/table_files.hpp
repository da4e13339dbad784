#pragma once

#include <cstdint>
#include <functional>

#include "db/codec/codec.hpp"
#include "solver/kernels/kernel.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/sector_store.hpp"
#include "solver/tables/table.hpp"
#include "solver/tables/value_counts.hpp"

namespace moulin {

/// Turns each value of a file into the one that a table is to hold for it.
using ValueMap = std::function<Value(Value)>;

/// Decodes a sector that is not derived, checking every block and the digest.
template <CellType Cell>
[[nodiscard]] Table<Cell> read_table(const SectorStore& store, const SectorReader& reader,
                                     const ValueMap& convert, MemoryPool& pool,
                                     const Kernel& kernel, Threads threads);

/// How a sector's file is to hold its values.
struct Packing {
    int level = min_level;
    bool derived = false;
};

/// The size of block that zstd is given in a sector with these counts.
[[nodiscard]] int zstd_block_shift(const SectorHead& head);

/// The digest of the table's values, as a file with that head would record it.
template <CellType Cell>
[[nodiscard]] std::uint64_t digest_table(const Table<Cell>& table, const SectorHead& head,
                                         const Kernel& kernel, Threads threads);

/// Writes the sector's file. In a database of values only, the table loses its distances.
template <CellType Cell>
void write_table(SectorStore& store, Table<Cell>& table, const Kernel& kernel, Threads threads,
                 Packing packing = {}, SlabCounts known = {});

}  // namespace moulin
