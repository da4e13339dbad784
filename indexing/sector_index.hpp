#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "game/position.hpp"
#include "indexing/layout.hpp"
#include "indexing/sector.hpp"

namespace moulin {

/// The positions that share the stones on the key points: one lane for each way to complete them.
struct Row {
    KeyBits mover;
    KeyBits opponent;
    Shape shape;
    std::span<const Lane> lanes;
    std::uint64_t start;   ///< Within the sector.
    std::uint32_t offset;  ///< Within the slab.
    std::uint32_t width;
};

/// Numbers the positions of a sector, up to symmetry and with no gaps.
///
/// The order is: slab (the class of the opponent's key stones), row, lane. So no move leaves its
/// slab until the board is turned round for the other side, which is what makes the solver fast.
class SectorIndex {
public:
    /// Where the rows with one number of the mover's key stones lie within a slab.
    struct Group {
        std::uint32_t offset;
        std::uint32_t width;
    };
    using Groups = std::array<Group, max_key_points + 1>;

    /// Where some key stones are stored, and the symmetry to apply to their lanes.
    struct Place {
        std::uint64_t start;
        int symmetry;
    };

    /// The layout must outlive the index.
    SectorIndex(const Layout& layout, Sector sector);

    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] Sector sector() const { return sector_; }
    [[nodiscard]] std::uint64_t size() const { return starts_.back(); }

    /// Symmetric positions share an index, unless their key stones are symmetric in themselves.
    [[nodiscard]] std::uint64_t index(const Position& position) const {
        return index(layout_->split(position.mover.stones),
                     layout_->split(position.opponent.stones));
    }
    [[nodiscard]] std::uint64_t index(SplitBits mover, SplitBits opponent) const {
        const Place row = locate(key_part(mover), key_part(opponent));
        const Lane lane{lane_part(mover), lane_part(opponent)};
        return row.start + layout_->lane_rank(layout_->lane_image(row.symmetry, lane));
    }
    /// The inverse, with White to move.
    [[nodiscard]] Position position(std::uint64_t index) const;

    /// The slab that holds the position of that index.
    [[nodiscard]] int slab_of(std::uint64_t index) const;
    /// What the slab leaves open of the position at that offset: the mover's key stones, and the
    /// lane.
    [[nodiscard]] std::pair<KeyBits, Lane> stones_at(int slab, std::uint32_t offset) const {
        const KeyClass& key_class = layout_->classes()[slab];
        const Groups& all = groups_[key_class.profile];
        int stones = 0;  // Counted, since no branch here could be predicted.
        for (int more = 1; more <= sector_.mover; ++more) stones += all[more].offset <= offset;
        const auto [first, width] = all[stones];
        const Shape shape{sector_.mover - stones,
                          sector_.opponent - layout_->profiles()[key_class.profile].stones};
        return {key_class.free.spread((*key_class.keys)[stones][(offset - first) / width]),
                layout_->lanes(shape)[(offset - first) % width]};
    }

    [[nodiscard]] Place locate(KeyBits mover, KeyBits opponent) const {
        const auto [slab, first] = layout_->canonical(opponent);
        const BitSkipper free = layout_->classes()[slab].free;
        const auto [start, second] =
            locate_in(slab, free.squeeze(layout_->key_image(first, mover)));
        return {start, layout_->compose(first, second)};
    }
    /// The same within one slab, for the mover's key stones squeezed past the slab's.
    [[nodiscard]] Place locate_in(int slab, KeyBits squeezed) const {
        const KeyClass& key_class = layout_->classes()[slab];
        const auto [rank, symmetry, stones] = key_class.ranks[squeezed];
        const Group group = groups_[key_class.profile][stones];
        return {starts_[slab] + group.offset + std::uint64_t{rank} * group.width, symmetry};
    }

    /// Asks early for the tables that those read for a slab.
    void prefetch(int slab) const {
        __builtin_prefetch(&layout_->classes()[slab]);
        __builtin_prefetch(&layout_->classes()[slab].ranks);
        __builtin_prefetch(&starts_[slab]);
    }

    /// The numbers, in `Layout::classes`, of the slabs that are not empty.
    [[nodiscard]] std::vector<int> slabs() const;
    /// Slabs from this number on would need more stones than the opponent has, and do not exist.
    [[nodiscard]] int slab_count() const { return static_cast<int>(starts_.size()) - 1; }
    [[nodiscard]] std::uint64_t start(int slab) const { return starts_[slab]; }
    [[nodiscard]] std::uint32_t size(int slab) const {
        return static_cast<std::uint32_t>(starts_[slab + 1] - starts_[slab]);
    }
    [[nodiscard]] const Groups& groups(int slab) const {
        return groups_[layout_->classes()[slab].profile];
    }

    /// Calls visit(Row) for the rows of a slab, in order.
    template <class Visit>
    void for_each_row(int slab, Visit visit) const {
        const KeyClass& key_class = layout_->classes()[slab];
        const int fixed = count_bits(key_class.key);
        for (int stones = 0; stones <= layout_->key_points() - fixed; ++stones) {
            auto [offset, width] = groups(slab)[stones];
            if (width == 0) continue;
            const Shape shape{sector_.mover - stones, sector_.opponent - fixed};
            for (const KeyBits squeezed : layout_->rows(key_class, stones)) {
                visit(Row{key_class.free.spread(squeezed), key_class.key, shape,
                          layout_->lanes(shape), starts_[slab] + offset, offset, width});
                offset += width;
            }
        }
    }

private:
    const Layout* layout_;
    Sector sector_;
    std::vector<Groups> groups_;         // By profile.
    std::vector<std::uint64_t> starts_;  // By slab, and then the end.
};

}  // namespace moulin
