#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "indexing/layout.hpp"
#include "indexing/sector.hpp"

namespace moulin {

/// What a move does with a stone. To remove one is the second half of a capture.
enum class MoveKind : std::uint8_t { place, slide, fly, remove };

/// A game's edges and mills in the layout's numbering, as the solver's inner loops ask for them.
struct Geometry {
    /// For each bit of SplitBits, where a stone can go from it on an empty board.
    using Reach = std::array<SplitBits, max_points>;

    /// The rules and the layout must outlive it.
    Geometry(const Rules& game, const Layout& numbering) : rules(game), layout(numbering) {
        for (const PointSet mill : rules.board.mills()) mills.push_back(layout.split(mill));
        for (const Point from : rules.board.points()) {
            const SplitBits stone = layout.split(PointSet(from));
            slides[std::countr_zero(stone)] = layout.split(rules.board.neighbours(from));
            flights[std::countr_zero(stone)] = points ^ stone;
        }
    }

    /// Whether the side to move slides or flies.
    [[nodiscard]] MoveKind move_kind(Sector sector) const {
        return may_fly(rules, sector.mover, sector.hand_mover) ? MoveKind::fly : MoveKind::slide;
    }
    [[nodiscard]] const Reach& reach(MoveKind kind) const {
        return kind == MoveKind::fly ? flights : slides;
    }
    /// How many slides or flights the side to move would have from all points of an empty board.
    [[nodiscard]] int steps(Sector sector) const {
        int count = 0;
        for (const SplitBits ends : reach(move_kind(sector))) count += count_bits(ends);
        return count;
    }
    [[nodiscard]] SplitBits in_mills(SplitBits stones) const {
        SplitBits found = 0;
        for (const SplitBits mill : mills) found |= (stones & mill) == mill ? mill : 0;
        return found;
    }
    /// False only if no board of the slab shows a mill of the side that has just moved.
    [[nodiscard]] bool opponent_may_have_mill(Sector sector, int slab) const {
        const KeyBits key = layout.classes()[slab].key;
        return std::ranges::any_of(mills, [&](SplitBits mill) {
            return (key_part(mill) & ~key) == 0 &&
                   count_bits(lane_part(mill)) <= sector.opponent - count_bits(key);
        });
    }

    const Rules& rules;
    const Layout& layout;
    SplitBits points = layout.split(rules.board.points());
    std::vector<SplitBits> mills;
    Reach slides{};
    Reach flights{};
};

}  // namespace moulin
