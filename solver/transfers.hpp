#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <vector>

#include "solver/geometry.hpp"
#include "solver/kernel.hpp"

namespace moulin {

/// All that decides how a family of moves takes the lanes of one row to those of another.
struct LaneMoves {
    Travel travel;
    std::uint8_t shape;  ///< See `pack`.
    LaneBits from;       ///< The lane points that the stone may leave; none if it leaves another.
    LaneBits to;         ///< Those it may reach, likewise.
    KeyBits primed;      ///< The mover's key stones that can be part of its mill.
    std::uint8_t pivot;  ///< The key point it reaches or is lifted from, if any.
    bool in_mill;        ///< Whether to keep the moves whose stone is in a mill, or the others.

    [[nodiscard]] static constexpr std::uint8_t pack(Shape shape) {
        return static_cast<std::uint8_t>(shape.mover << 4 | shape.opponent);
    }
};

/// Makes transfers for one kernel and size of cell, each on first use. For one thread.
class Transfers {
public:
    Transfers(const Layout& layout, const Geometry& geometry, const Kernel& kernel, int cell_size);

    [[nodiscard]] Transfer of(LaneMoves moves) {
        const auto key = std::bit_cast<std::uint64_t>(moves);
        std::size_t place = first_place(key);
        for (; slots_[place].key != key; place = (place + 1) & (slots_.size() - 1)) {
            if (slots_[place].key == unused) return add(moves);
        }
        return slots_[place].transfer;
    }

    /// Reads a row of `shape` from its image under a symmetry, with the sides swapped if asked.
    [[nodiscard]] Transfer turning(Shape shape, int symmetry, bool swap_sides);

    /// Forgets all if they have grown too large, as on a board with very many mills. Transfers
    /// that were returned before are then void.
    void trim();

private:
    static constexpr std::uint64_t unused = ~std::uint64_t{0};

    struct Slot {
        std::uint64_t key = unused;
        Transfer transfer;
    };
    /// A lane, and the lane of the other row that it reads.
    struct Link {
        int lane;
        int source;
    };
    struct Storage {
        std::vector<Hop> hops;
        std::vector<std::uint8_t> picks;
    };

    [[nodiscard]] std::size_t first_place(std::uint64_t key) const {
        return (key * 0x9E3779B97F4A7C15U >> 40) & (slots_.size() - 1);
    }
    Transfer add(LaneMoves moves);
    void put(const Slot& slot);
    [[nodiscard]] std::vector<Link> links(LaneMoves moves) const;
    Transfer compile(std::vector<Link> links);

    const Layout& layout_;
    const Geometry& geometry_;
    int width_;
    int window_;
    int cell_size_;
    std::vector<Slot> slots_;
    std::size_t used_ = 0;
    std::vector<Transfer> turnings_;
    std::deque<Storage> storage_;
    std::size_t stored_bytes_ = 0;
};

}  // namespace moulin
