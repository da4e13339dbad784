#pragma once

#include <deque>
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

    struct Entry {
        SectorHead head;
        std::vector<Bytes> blocks;
        std::uint64_t bytes = 0;
    };

    /// Sets the memory budget. Until then no table is kept.
    void allow(std::uint64_t bytes) { budget_ = bytes; }

    /// Null if the sector is not here.
    [[nodiscard]] const Entry* find(Sector sector) const {
        for (const Entry& entry : oldest_first_) {
            if (entry.head.summary.sector == sector) return &entry;
        }
        return nullptr;
    }

    /// The table must be whole. The oldest ones make room for it.
    template <CellType Cell>
    void keep(const Table<Cell>& table, const Kernel& kernel, Threads threads) {
        // An endgame is last in any chain, so one sweep recomputes it and it is not worth keeping.
        const Sector sector = table.sector();
        if (budget_ == 0 || sector.hand_mover + sector.hand_opponent == 0 || find(sector)) return;

        // The values are the table's own, since a proof must not take the file's word for them.
        Entry entry;
        entry.head.summary = count_values(table, threads);
        entry.head.block_shift = SectorHead::max_block_shift;
        entry.blocks.resize(entry.head.blocks());
        pack_blocks(table, entry.head, kernel, threads, 0, entry.blocks.size(),
                    [&](std::uint64_t block, const SymbolBlock& symbols, int /*thread*/) {
                        entry.blocks[block] = BlockEncoder(min_level).encode(symbols);
                    });

        for (const Bytes& block : entry.blocks) entry.bytes += block.size();
        bytes_ += entry.bytes;
        oldest_first_.push_back(std::move(entry));
        for (; bytes_ > budget_; oldest_first_.pop_front()) bytes_ -= oldest_first_.front().bytes;
    }

private:
    std::uint64_t budget_ = 0;
    std::uint64_t bytes_ = 0;
    std::deque<Entry> oldest_first_;
};

}  // namespace moulin
