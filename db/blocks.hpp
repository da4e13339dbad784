#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "db/database.hpp"

namespace moulin {

/// A database seen as blocks, for code that must spare a slow storage such as a network.
class Blocks {
public:
    /// The database must outlive it.
    explicit Blocks(const Database& database) : reader_(*database.reader_) {}
    explicit Blocks(DatabaseReader& reader) : reader_(reader) {}

    /// Whether the two hints below do anything. For a folder they do not.
    [[nodiscard]] bool prefetches() const;
    /// Says that these are looked up next, so that the storage can fetch their blocks together.
    /// Throws InputError if one is impossible, and leaves other faults to the lookup.
    void prefetch(std::span<const Position> positions) const;
    /// The same for the summaries of all sectors.
    void prefetch_summaries() const;

    /// Gives `visitor` a number for each block that looking these up may read, cached or not,
    /// before the block is read. It is called once unless a `search_depth` is over 1, where each
    /// round of blocks decides the next. If it returns false, so does this, and no more is read.
    using Visitor = std::function<bool(std::span<const std::uint64_t>)>;
    bool visit(std::span<const Position> positions, const Visitor& visitor) const;

    /// Whether `repack --smallest` has made the sector's lookups slow.
    [[nodiscard]] bool is_slow_to_decode(Sector sector) const;

    /// The positions of that value in this one's block, with White to move. None if its sector is
    /// derived, for that has no blocks.
    [[nodiscard]] std::vector<Position> stored_beside(const Position& position, Value value) const;

private:
    DatabaseReader& reader_;
};

}  // namespace moulin
