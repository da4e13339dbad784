#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "solver/kernels/kernel.hpp"
#include "solver/sweep/geometry.hpp"

namespace moulin {

/// How many mills a stone is in: from `least` to `most`.
struct MillRange {
    static constexpr int any = 1 << 10;

    int least = 1;
    int most = any;

    [[nodiscard]] constexpr bool contains(int mills) const {
        return mills >= least && mills <= most;
    }
    friend constexpr auto operator<=>(const MillRange&, const MillRange&) = default;
};

/// Stands for the moves that take no stone and do not win by a mill.
inline constexpr MillRange quiet_moves{0, 0};

/// A set of moves that all lead from a row to the same other row. With the row's shape, these
/// fields decide which lanes lead to which, so rows that agree in them share one shuffle.
struct LaneMoves {
    MoveKind kind;
    LaneBits from;     ///< The lane points that the stone may leave, if it leaves one.
    LaneBits to;       ///< Those that it may reach, likewise.
    KeyBits partners;  ///< The mover's key stones that can be part of the stone's mill.
    KeyBits pivot;     ///< The key point that it reaches or is removed from, if that matters.
    MillRange mills;   ///< It keeps the moves whose stone is in so many mills with a lane point.

    friend constexpr auto operator<=>(const LaneMoves&, const LaneMoves&) = default;
};

/// Compiles shuffles for one kernel and size of cell, each on first use. For one thread.
class ShuffleCache {
public:
    /// Some moves, and their shuffle for each shape of row.
    using Entry = std::pair<const LaneMoves, ByShape<std::optional<Shuffle>>>;

    ShuffleCache(const Geometry& geometry, const Kernel& kernel, int cell_size)
        : geometry_(geometry), kernel_(kernel), cell_size_(cell_size) {}

    /// It lasts as long as the cache.
    [[nodiscard]] Entry& entry_for(LaneMoves moves) {
        const auto [entry, is_new] = move_shuffles_.try_emplace(moves);
        if (is_new) bytes += sizeof(Entry);
        return *entry;
    }

    /// The shuffle that makes those moves from a row of that shape.
    [[nodiscard]] Shuffle for_moves(Shape shape, Entry& entry) {
        std::optional<Shuffle>& shuffle = entry.second[shape.mover][shape.opponent];
        if (!shuffle) shuffle = compile(links(shape, entry.first), cell_size_);
        return *shuffle;
    }

    /// The shuffle that reads a row from its image under a symmetry, swapping the sides if asked.
    [[nodiscard]] Shuffle for_symmetry(Shape shape, int symmetry, bool swap_sides);

    /// The memory that it has taken so far, with whatever points into it. On a board with very many
    /// mills that has no useful bound, so the owner starts a new cache when this passes a limit.
    std::size_t bytes = 0;

private:
    /// A lane, and the lane of the other row that it reads.
    struct Link {
        int lane;
        int source;
    };
    struct Storage {
        std::vector<Gather> gathers;
        std::vector<AlignedVector> picks;
    };

    [[nodiscard]] std::vector<Link> links(Shape shape, LaneMoves moves) const;
    Shuffle compile(std::vector<Link> links, int cell_size);

    const Geometry& geometry_;
    const Layout& layout_ = geometry_.layout;
    const Kernel& kernel_;
    int cell_size_;
    std::map<LaneMoves, Entry::second_type> move_shuffles_;
    std::vector<ByShape<Shuffle>> symmetry_shuffles_;  // Two for each symmetry.
    std::deque<Storage> storage_;
};

}  // namespace moulin
