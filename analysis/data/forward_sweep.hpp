#pragma once

#include "analysis/data/sector_bits.hpp"

namespace moulin {

/// Finds where the moves of a set of positions lead, for a word of 64 lanes at once. Bans aside, it
/// plays by the rules of `legal_moves`. One object serves one thread.
///
/// A move that captures takes several sweeps. `play` moves the stone, and leaves the board in a set
/// whose side to move is still to lose some stones. Each `take` then removes one of those.
class ForwardSweep {
public:
    /// The sets that moves lead to, by the stones that they go on to take. A set is null if that
    /// ends the game, and there are none if the sector has no such moves.
    using Landings = std::vector<SectorBits*>;
    struct Targets {
        Landings placed;
        Landings slid;
        /// Unless it is null, shuttles are not played, and the positions that have one go here.
        SectorBits* with_shuttle = nullptr;
    };

    /// The arguments must outlive it.
    ForwardSweep(const Rules& rules, const Layout& layout);

    /// Plays the moves of the slab's positions that are not yet `played`, and adds them to that.
    /// False if there were none.
    bool play(const SectorBits& positions, int slab, SectorBits& played, const Targets& targets);
    /// Removes from the slab's positions each stone of the side to move that a mill may take.
    void take(const SectorBits& positions, int slab, SectorBits& target);

private:
    using Word = SectorBits::Word;
    using RowBits = std::array<Word, (max_row_width - 1) / SectorBits::word_bits + 1>;
    /// For each point, the lanes in which one side has a stone on it.
    using Stones = std::array<Word, max_points>;
    struct Boards {
        Stones mover{};
        Stones opponent{};
    };

    template <class Read, class Visit>
    bool sweep(const SectorIndex& index, int slab, bool turns, Read read, Visit visit);
    [[nodiscard]] Word in_mill(const Stones& stones, Point point) const;
    void carry(Word lanes, SplitBits change, std::size_t target);
    void store(int slab, bool turns);

    const Rules& rules_;
    const Layout& layout_;
    std::array<SplitBits, max_points> split_{};  // By point.
    PointSet lane_points_ = layout_.join(split_bits(0, 0xFF));
    /// The stones on the lane points, by a row's shape and then by its word.
    std::array<std::array<std::vector<Boards>, max_lane_points + 1>, max_lane_points + 1> shapes_;

    // The rows that a slab leads to are gathered, so that each is looked up in its set only once.
    // A row's slot is the number of its target, followed by the bits of the mover's key stones.
    Landings targets_;
    std::vector<std::pair<std::size_t, RowBits>> rows_;  // With their slots.
    std::vector<std::uint32_t> places_;                  // By slot: 1 + the place in `rows_`, or 0.

    // The word that is being swept.
    KeyBits key_ = 0;
    std::size_t word_ = 0;
    const Lane* lanes_ = nullptr;
    Boards boards_;
    PointSet may_hold_mover_;
    PointSet may_be_empty_;
};

}  // namespace moulin
