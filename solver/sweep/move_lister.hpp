#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/sweep/shuffle_cache.hpp"

namespace moulin {

/// The key stones of a batch of rows. They are held by point, so that one operation on words tells
/// for all rows which of them can make a move, or close a mill.
struct BatchStones {
    const KeyClass* slab;
    Shape shape;
    RowSet rows;
    std::array<RowSet, max_key_points> with_stone;  ///< Of the mover, on each key point.

    /// `keys` are the mover's key stones in each row, squeezed to the `free_points`.
    [[nodiscard]] static BatchStones of(const KeyClass& slab, KeyBits free_points, Shape shape,
                                        std::span<const KeyBits> keys);

    /// The rows in which the mover holds all these points.
    [[nodiscard]] RowSet holding(KeyBits points) const {
        RowSet found = rows;
        for_each_bit(points, [&](int point) { found &= with_stone[point]; });
        return found;
    }
    /// The rows in which each key stone holds a mill's key points with others.
    [[nodiscard]] RowSet may_be_all_in_mills(const Geometry& geometry) const;
};

/// The `Edge::mask` for the moves whose stone is in no mill, and for those whose stone is in one.
/// Zero leaves those moves out. A stone is judged where it arrives, or else where it is removed.
using MillMasks = std::array<std::uint8_t, 2>;

/// Lists one kind of move for batches of rows. For one thread.
class MoveLister {
public:
    /// Of the moves whose stone is in a mill, it lists those whose stone is in so many.
    MoveLister(const Geometry& geometry, ShuffleCache& shuffles, MoveKind kind, MillRange mills);

    /// The edges of the batch. They last until the next call.
    [[nodiscard]] std::span<const Edge> list(const BatchStones& batch, MillMasks masks);

private:
    /// The moves that change the key stones in one way, and whose mills are judged alike.
    struct KeyMove {
        KeyBits from;  ///< The key point that the stone leaves, if any.
        KeyBits to;    ///< The one that it reaches, if any.
        LaneMoves lanes;
        /// The other key points of each mill that the stone may be in: those with no lane point,
        /// and those with some.
        std::vector<KeyBits> key_mills{};
        std::vector<KeyBits> mixed_mills{};
        /// For each subset of the mixed mills whose key points are held, one for each `Choice`.
        std::vector<ShuffleCache::Entry*> shuffles{};
    };

    /// Which lanes an edge keeps: `no_lane_mill`, or those that bring so many key mills into range.
    using Choice = int;
    static constexpr Choice no_lane_mill = -1;

    void add(SplitBits from, SplitBits to);
    void split_by_mills(KeyMove& move, RowSet rows, std::size_t next, unsigned begun,
                        int key_mills);
    void add_edge(KeyMove& move, RowSet rows, unsigned begun, Choice choice, std::uint8_t mask);

    const Geometry& geometry_;
    ShuffleCache& shuffles_;
    MoveKind kind_;
    MillRange mills_;
    int counted_;  // With so many key mills or more, the lanes make no difference.
    std::vector<KeyMove> moves_;
    const BatchStones* batch_ = nullptr;  // These three belong to the latest call of `list`.
    MillMasks masks_{};
    std::vector<Edge> edges_;
};

}  // namespace moulin
