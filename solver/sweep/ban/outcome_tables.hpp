#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <optional>

#include "solver/kernels/kernel.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// Outcomes at two bits a position, for the sliding sectors that the search for shuttles has read
/// lately. It saves only time: no value depends on what is here.
class OutcomeTables {
public:
    enum class Kind : std::uint8_t {
        stored,        ///< The position's outcome with no ban.
        next_turn,     ///< That of its best move but for slides into a mill.
        sure_capture,  ///< A lower bound for a capture into it, under any ban.
    };

    /// Stands for a win or a loss so long that two more quiet plies could spoil it.
    static constexpr int undecided = 2;

    /// The tables of one sector.
    class Entry {
    public:
        explicit Entry(SectorIndex index) : index_(std::move(index)) {}

        [[nodiscard]] bool has(Kind kind) const { return memory(kind) != nullptr; }
        [[nodiscard]] std::uint64_t place(SplitBits mover, SplitBits opponent) const {
            return index_.index(mover, opponent);
        }
        void prefetch(Kind kind, std::uint64_t place) const {
            if (has(kind)) __builtin_prefetch(codes(kind) + place / 4);
        }
        /// An Outcome as a number; `undecided` too if there is no such table.
        [[nodiscard]] int at(Kind kind, std::uint64_t place) const {
            return has(kind) ? (codes(kind)[place / 4] >> place % 4 * 2 & 3) - 1 : undecided;
        }

    private:
        friend OutcomeTables;

        [[nodiscard]] const MemoryPool::Buffer& memory(Kind kind) const {
            return memory_[static_cast<int>(kind)];
        }
        [[nodiscard]] std::uint8_t* codes(Kind kind) const {
            return static_cast<std::uint8_t*>(memory(kind)->data);
        }

        SectorIndex index_;
        std::array<MemoryPool::Buffer, 3> memory_{};
        std::uint64_t bytes_ = 0;
    };

    /// Sets the memory budget. Until then no table is kept.
    void allow(std::uint64_t bytes) { budget_ = bytes; }
    [[nodiscard]] bool keeps_any() const { return budget_ > 0; }

    /// The table must be whole, with no stone in hand. It may hold a win or a loss of distance 1,
    /// a draw, and any other cell for `undecided`. The sectors used longest ago make room for it.
    void keep(Kind kind, const Table<std::uint8_t>& table, const Kernel& kernel, Threads threads);

    /// Counts as a use of the sector. False if that table is not here.
    bool touch(Kind kind, Sector sector);

    /// Null if there is none. Any number of threads may ask at once.
    [[nodiscard]] const Entry* find(int mover, int opponent) const {
        return by_counts_[mover][opponent];
    }

private:
    std::uint64_t budget_ = 0;
    std::uint64_t bytes_ = 0;
    MemoryPool pool_;  // For its huge pages.
    std::list<Entry> latest_first_;
    std::array<std::array<const Entry*, max_stones + 1>, max_stones + 1> by_counts_{};
};

}  // namespace moulin
