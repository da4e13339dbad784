#include "solver/sweep/move_lister.hpp"

#include <cassert>
#include <cstring>

namespace moulin {

BatchStones BatchStones::of(const KeyClass& slab, KeyBits free_points, Shape shape,
                            std::span<const KeyBits> keys) {
    // A transposition of bits, eight rows at a time: a product gathers one bit from each byte.
    BatchStones batch{&slab, shape, keys.empty() ? 0 : ~RowSet{0} >> (64 - keys.size()), {}};
    std::array<std::array<std::uint8_t, Batch::capacity>, (max_key_points + 7) / 8> bytes{};
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        for (std::size_t row = 0; row < keys.size(); ++row)
            bytes[byte][row] = keys[row] >> 8 * byte;
    }
    int bit = 0;
    for_each_bit(free_points, [&](int point) {
        RowSet holding = 0;
        for (std::size_t first = 0; first < Batch::capacity; first += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &bytes[bit / 8][first], sizeof eight);
            holding |= (eight >> bit % 8 & 0x0101010101010101) * 0x0102040810204080 >> 56 << first;
        }
        batch.with_stone[point] = holding;
        ++bit;
    });
    return batch;
}

RowSet BatchStones::may_be_all_in_mills(const Geometry& geometry) const {
    std::array<RowSet, max_key_points> loose = with_stone;
    for (const SplitBits mill : geometry.mills) {
        const RowSet begun = holding(key_part(mill));
        for_each_bit(key_part(mill), [&](int point) { loose[point] &= ~begun; });
    }
    RowSet found = rows;
    for (const RowSet with_loose_stone : loose) found &= ~with_loose_stone;
    return found;
}

MoveLister::MoveLister(const Geometry& geometry, ShuffleCache& shuffles, MoveKind kind,
                       MillRange mills)
    : geometry_(geometry),
      shuffles_(shuffles),
      kind_(kind),
      mills_(mills),
      counted_(mills.most == MillRange::any ? mills.least : mills.most + 1) {
    assert(counted_ <= max_stones);
    // The lane points go in groups that each touch few mills with key points. That keeps shuffles
    // few, because a group needs one for each subset of those mills that the key stones begin.
    constexpr int most_mills = 4;
    const auto mills_at = [&](unsigned lanes) {
        return std::ranges::count_if(geometry.mills, [&](SplitBits mill) {
            return key_part(mill) != 0 && (lane_part(mill) & lanes) != 0;
        });
    };
    std::vector<LaneBits> groups;
    for (int lane = 0; lane < geometry.layout.lane_points(); ++lane) {
        const bool fits = !groups.empty() && mills_at(groups.back() | 1U << lane) <= most_mills;
        if (!fits) groups.push_back(0);
        groups.back() |= 1U << lane;
    }
    // Each key point by itself, and the lane points in their groups.
    const auto for_each_part = [&](SplitBits points, auto visit) {
        for_each_bit(key_part(points), [&](int point) { visit(SplitBits{1} << point); });
        for (const LaneBits group : groups) {
            if ((lane_part(points) & group) != 0) visit(points & split_bits(0, group));
        }
    };
    const SplitBits all = geometry.points;
    if (kind == MoveKind::place) {
        for_each_part(all, [&](SplitBits to) { add(0, to); });
    } else if (kind == MoveKind::remove) {
        for_each_part(all, [&](SplitBits from) { add(from, 0); });
    } else {
        const Geometry::Reach& reach = geometry.reach(kind);
        const SplitBits lanes = split_bits(0, lane_part(all));
        for_each_bit(key_part(all), [&](int point) {
            const SplitBits key = SplitBits{1} << point;
            for_each_part(reach[point], [&](SplitBits to) { add(key, to); });
            if ((reach[point] & lanes) != 0) add(reach[point] & lanes, key);
        });
        for_each_part(lanes, [&](SplitBits to) { add(lanes, to); });
    }
}

void MoveLister::add(SplitBits from, SplitBits to) {
    const SplitBits judged = kind_ == MoveKind::remove ? from : to;
    const KeyBits pivot = key_part(judged);
    KeyMove move{key_part(from),
                 key_part(to),
                 {kind_, lane_part(from), lane_part(to), pivot, pivot, {0, 0}}};
    for (const SplitBits mill : geometry_.mills) {
        const KeyBits others = key_part(mill) & ~pivot;
        if ((mill & judged) == 0 || (others & move.from) != 0 || key_part(mill) == 0) continue;
        (lane_part(mill) == 0 ? move.key_mills : move.mixed_mills).push_back(others);
    }
    move.shuffles.resize((counted_ + std::size_t{1}) << move.mixed_mills.size());
    shuffles_.bytes += move.shuffles.size() * sizeof(void*);
    moves_.push_back(std::move(move));
}

std::span<const Edge> MoveLister::list(const BatchStones& batch, MillMasks masks) {
    batch_ = &batch;
    masks_ = masks;
    edges_.clear();
    for (KeyMove& move : moves_) {
        if (((move.from | move.to) & batch.slab->key) != 0) continue;
        const RowSet rows =
            batch.holding(move.from) & (move.to == 0 ? ~RowSet{0} : ~batch.holding(move.to));
        if (rows == 0) continue;
        BitCounter closed(rows, counted_);
        for (const KeyBits others : move.key_mills) closed.add(batch.holding(others));
        // Those rows have no mixed mill listed, so no lane is left out.
        if (mills_.contains(counted_)) {
            add_edge(move, closed.at_least(counted_), 0, no_lane_mill, masks[1]);
        }
        for (int count = 0; count < counted_; ++count) {
            split_by_mills(move, closed.at_least(count) & ~closed.at_least(count + 1), 0, 0, count);
        }
    }
    return edges_;
}

/// Splits the rows by the mixed mills, from `next` on, whose key points they hold; adds the edges.
void MoveLister::split_by_mills(KeyMove& move, RowSet rows, std::size_t next, unsigned begun,
                                int key_mills) {
    for (; next < move.mixed_mills.size(); ++next) {
        const RowSet holding = rows & batch_->holding(move.mixed_mills[next]);
        if (holding != 0) split_by_mills(move, holding, next + 1, begun | 1U << next, key_mills);
        rows &= ~holding;
    }
    if (key_mills == 0) add_edge(move, rows, begun, no_lane_mill, masks_[0]);
    if (begun != 0 || move.lanes.pivot == 0) {
        add_edge(move, rows, begun, key_mills, masks_[1]);
    } else if (mills_.contains(key_mills)) {
        add_edge(move, rows, begun, no_lane_mill, masks_[1]);
    }
}

void MoveLister::add_edge(KeyMove& move, RowSet rows, unsigned begun, Choice choice,
                          std::uint8_t mask) {
    if (rows == 0 || mask == 0) return;
    const KeyBits flip = batch_->slab->free.squeeze(move.from | move.to);
    if (begun == 0 && (move.lanes.from | move.lanes.to) == 0) {
        return edges_.push_back({rows, {}, flip, mask});
    }
    ShuffleCache::Entry*& entry = move.shuffles[(counted_ + 1) * begun + choice + 1];
    if (entry == nullptr) {
        LaneMoves lanes = move.lanes;
        if (choice != no_lane_mill) lanes.mills = {mills_.least - choice, mills_.most - choice};
        for_each_bit(begun, [&](int mill) { lanes.partners |= move.mixed_mills[mill]; });
        // With no mill begun, all key points are alike, and can share their shuffles.
        if (begun == 0) lanes.partners = lanes.pivot = 0;
        entry = &shuffles_.entry_for(lanes);
    }
    const Shuffle shuffle = shuffles_.for_moves(batch_->shape, *entry);
    if (shuffle.count > 0) edges_.push_back({rows, shuffle, flip, mask});
}

}  // namespace moulin
