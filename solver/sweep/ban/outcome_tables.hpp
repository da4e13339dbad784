#pragma once

#include <algorithm>
#include <array>
#include <list>

#include "solver/kernels/kernel.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// Outcomes at two bits a position, for the sliding sectors that the search for shuttles has read
/// lately. It saves only time: no value depends on what is here.
class OutcomeTables {
public:
    enum Kind : std::uint8_t {
        stored,        ///< The position's outcome with no ban.
        next_turn,     ///< That of its best move but for slides into a mill.
        sure_capture,  ///< A lower bound for a capture into it, under any ban.
    };

    /// Stands for a win or a loss so long that two more quiet plies could spoil it.
    static constexpr int undecided = 2;

    /// The tables of one sector.
    struct Entry {
        SectorIndex index;
        std::array<MemoryPool::Buffer, 3> tables{};  ///< By kind.
        std::uint64_t bytes = 0;

        /// Null if there is no such table.
        [[nodiscard]] Byte* codes(Kind kind) const {
            return static_cast<Byte*>(tables[kind].get());
        }
        void prefetch(Kind kind, std::uint64_t place) const {
            if (tables[kind]) __builtin_prefetch(codes(kind) + place / 4);
        }
        /// An Outcome as a number; `undecided` too if there is no such table.
        [[nodiscard]] int at(Kind kind, std::uint64_t place) const {
            return tables[kind] ? (codes(kind)[place / 4] >> place % 4 * 2 & 3) - 1 : undecided;
        }
    };

    OutcomeTables(const Kernel& kernel, Threads threads) : kernel_(kernel), threads_(threads) {}

    /// Sets the memory budget. Until then no table is kept.
    void allow(std::uint64_t bytes) { budget_ = bytes; }

    /// Null if there is none. Any number of threads may ask at once.
    [[nodiscard]] const Entry* find(int mover, int opponent) const {
        return by_counts_[mover][opponent];
    }

    /// Counts as a use of the sector. False if that table is not here.
    bool touch(Kind kind, Sector sector) {
        const auto is_it = [&](const Entry& entry) { return entry.index.sector() == sector; };
        const auto found = std::ranges::find_if(latest_first_, is_it);
        if (found == latest_first_.end()) return false;
        latest_first_.splice(latest_first_.begin(), latest_first_, found);
        return found->tables[kind] != nullptr;
    }

    /// The table must be whole, with no stone in hand. It may hold a win or a loss of distance 1,
    /// a draw, and any other cell for `undecided`. The sectors used longest ago make room for it.
    void keep(Kind kind, const Table<Byte>& table) {
        const Sector sector = table.sector();
        if (budget_ == 0 || touch(kind, sector)) return;
        const Entry*& listed = by_counts_[sector.mover][sector.opponent];
        if (listed == nullptr) listed = &latest_first_.emplace_front(Entry{table.index()});
        Entry& entry = latest_first_.front();

        const std::span<const Byte> cells = table.cells();
        const std::uint64_t bytes = (cells.size() + 3) / 4;
        entry.bytes += bytes;
        bytes_ += bytes;
        for (; bytes_ > budget_ && latest_first_.size() > 1; latest_first_.pop_back()) {
            const Sector oldest = latest_first_.back().index.sector();
            by_counts_[oldest.mover][oldest.opponent] = nullptr;
            bytes_ -= latest_first_.back().bytes;
        }
        pool_.free_idle();
        entry.tables[kind] = pool_.acquire(bytes, 1);

        using C = Cells<Byte>;
        constexpr std::size_t piece = 1 << 20;
        threads_.run((cells.size() + piece - 1) / piece, [&](std::size_t number, int /*thread*/) {
            const std::size_t first = number * piece;
            kernel_.pack_codes({C::loss(1), C::draw, C::win(1)}, &cells[first],
                               std::min(piece, cells.size() - first),
                               entry.codes(kind) + first / 4);
        });
    }

private:
    Kernel kernel_;
    Threads threads_;
    std::uint64_t budget_ = 0;
    std::uint64_t bytes_ = 0;
    MemoryPool pool_;  // For its huge pages.
    std::list<Entry> latest_first_;
    std::array<std::array<const Entry*, max_stones + 1>, max_stones + 1> by_counts_{};
};

}  // namespace moulin
