#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "analysis/rating.hpp"
#include "indexing/bits.hpp"

namespace moulin {

/// A key that is equal for positions which a symmetry of the board maps to each other. It is seen
/// from the side to move, and holds the hands and the bans, but no colour or quiet plies.
struct PositionClass {
    std::array<std::uint32_t, 4> words{};

    struct Hash {
        [[nodiscard]] std::size_t operator()(const PositionClass& of) const noexcept;
    };
    friend bool operator==(const PositionClass&, const PositionClass&) = default;
};

using PositionClasses = std::unordered_set<PositionClass, PositionClass::Hash>;

/// The symmetries by which a database merges the positions of a board.
class Symmetries {
public:
    /// The board must outlive it.
    explicit Symmetries(const Board& board);

    [[nodiscard]] PositionClass class_of(const Position& position) const;

    /// The one position that stands for this one's class, and has its value. Of all the images, it
    /// has the least bits of the mover, then of the opponent, then of the bans. White is to move,
    /// and the quiet plies are kept.
    [[nodiscard]] Position canonical(const Position& position) const;

private:
    const Board& board_;
    std::vector<BitMap<std::uint32_t>> images_;
};

/// A move that stands for all those that lead to a symmetric position.
struct MergedMove : RatedMove {
    explicit MergedMove(const RatedMove& first) : RatedMove(first) {}

    std::vector<Move> symmetric;  ///< The others.
};

/// Keeps the first of each such group of a position's moves. Moves stay apart if the history of the
/// game gives them different values.
[[nodiscard]] std::vector<MergedMove> merge_symmetric(const Board& board, const Position& position,
                                                      const std::vector<RatedMove>& moves);

}  // namespace moulin
