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
    ForwardSweep(const Rules& rules, const Layout& layout) : rules_(rules), layout_(layout) {
        for (const Point point : rules.board.points()) {
            split_[number(point)] = layout.split(PointSet(point));
        }
        for (int mover = 0; mover <= max_lane_points; ++mover) {
            for (int opponent = 0; opponent <= max_lane_points; ++opponent) {
                std::vector<Boards>& words = shapes_[mover][opponent];
                std::size_t rank = 0;
                for (const Lane lane : layout.lanes({mover, opponent})) {
                    if (rank % word_bits == 0) words.emplace_back();
                    const Word bit = Word{1} << rank++ % word_bits;
                    for (const Point point : layout.join(split_bits(0, lane.mover))) {
                        words.back().mover[number(point)] |= bit;
                    }
                    for (const Point point : layout.join(split_bits(0, lane.opponent))) {
                        words.back().opponent[number(point)] |= bit;
                    }
                }
            }
        }
    }

    /// Plays the moves of the slab's positions that are not yet `played`, and adds them to that.
    /// False if there were none.
    bool play(const SectorBits& positions, int slab, SectorBits& played, const Targets& targets) {
        const SectorIndex& index = positions.index();
        const Board& board = rules_.board;
        const bool flies = may_fly(rules_, index.sector().mover, index.sector().hand_mover);
        targets_ = targets.placed;
        targets_.insert(targets_.end(), targets.slid.begin(), targets.slid.end());
        const auto fresh = [&](std::uint64_t first, std::uint64_t end) {
            return positions.read(first, end) & ~played.read(first, end);
        };
        return sweep(index, slab, /*turns=*/true, fresh, [&](Word lanes, std::uint64_t first) {
            played.add(first, lanes);
            // The stones that may be taken. `Landings` allows for all of them but those in mills.
            const bool spares_mills = rules_.mill_capture == MillCapture::never;
            BitCounter loose(all_lanes, max_stones - 1);
            if (spares_mills || rules_.first_mill_wins) {
                for (const Point point : board.points()) {
                    const Word safe = in_mill(boards_.opponent, point);
                    loose.add(boards_.opponent[number(point)] & ~safe);
                    if (rules_.first_mill_wins) lanes &= ~safe;
                }
            }

            const auto move = [&](Word able, std::optional<Point> from, Point to) {
                if (able == 0) return;
                BitCounter mills(all_lanes, (from ? targets.slid : targets.placed).size() - 1);
                for (const PointSet mill : board.mills_through(to)) {
                    if (from && mill.contains(*from)) continue;
                    mills.add(on_both(boards_.mover, mill.without(to)));
                }
                if (from && targets.with_shuttle != nullptr) {
                    const Word shuttles = able & mills.at_least(1) & in_mill(boards_.mover, *from);
                    targets.with_shuttle->add(first, shuttles);
                    able &= ~shuttles;
                }
                const SplitBits change = split_[number(to)] | (from ? split_[number(*from)] : 0);
                for (int victims = 0; able != 0; ++victims) {
                    const Word more = mills.at_least(victims + 1) &
                                      (spares_mills ? loose.at_least(victims + 1) : all_lanes);
                    carry(able & ~more, change, (from ? targets.placed.size() : 0) + victims);
                    able &= more;
                }
            };
            for (const Point to : may_be_empty_) {
                const Word open =
                    lanes & ~(boards_.mover[number(to)] | boards_.opponent[number(to)]);
                if (!targets.placed.empty()) move(open, std::nullopt, to);
                if (targets.slid.empty()) continue;
                const PointSet origins = flies ? board.points() : board.neighbours(to);
                for (const Point from : origins& may_hold_mover_) {
                    move(open & boards_.mover[number(from)], from, to);
                }
            }
        });
    }

    /// Removes from the slab's positions each stone of the side to move that a mill may take.
    void take(const SectorBits& positions, int slab, SectorBits& target) {
        targets_ = {&target};
        const auto read = [&](auto first, auto end) { return positions.read(first, end); };
        sweep(positions.index(), slab, /*turns=*/false, read, [&](Word lanes, auto /*first*/) {
            Stones loose;
            Word any_loose = 0;
            for (const Point point : may_hold_mover_) {
                loose[number(point)] =
                    boards_.mover[number(point)] & ~in_mill(boards_.mover, point);
                any_loose |= loose[number(point)];
            }
            // Where a stone in a mill is never taken, `play` has made sure of enough loose ones.
            const Word takes_any =
                rules_.mill_capture == MillCapture::always ? all_lanes : ~any_loose;
            for (const Point point : may_hold_mover_) {
                const Word exposed =
                    loose[number(point)] | (boards_.mover[number(point)] & takes_any);
                carry(lanes & exposed, split_[number(point)], 0);
            }
        });
    }

private:
    using Word = SectorBits::Word;
    static constexpr int word_bits = SectorBits::word_bits;
    static constexpr Word all_lanes = ~Word{0};
    using RowBits = std::array<Word, (max_row_width - 1) / word_bits + 1>;
    /// For each point, the lanes in which one side has a stone on it.
    using Stones = std::array<Word, max_points>;
    struct Boards {
        Stones mover{};
        Stones opponent{};
    };

    /// The lanes with a stone on both of two points.
    [[nodiscard]] static Word on_both(const Stones& stones, PointSet two) {
        return stones[std::countr_zero(two.bits())] & stones[std::bit_width(two.bits()) - 1];
    }
    static void set_lane(RowBits& row, unsigned lane) {
        row[lane / word_bits] |= Word{1} << lane % word_bits;
    }

    /// Calls visit(lanes, first) for each word in which read(first, end) finds some lanes, and
    /// stores what that carries. False if there are none.
    template <class Read, class Visit>
    bool sweep(const SectorIndex& index, int slab, bool turns, Read read, Visit visit) {
        // The late sweeps of a cycle find nothing in most slabs.
        const std::uint64_t end = index.start(slab + 1);
        for (std::uint64_t first = index.start(slab); read(first, end) == 0;) {
            if ((first += word_bits) >= end) return false;
        }
        places_.resize(std::max(places_.size(), targets_.size() << layout_.key_points()));
        index.for_each_row(slab, [&](const Row& row) {
            for (word_ = 0; word_ * word_bits < row.width; ++word_) {
                const Word lanes = read(row.start + word_ * word_bits, row.start + row.width);
                if (lanes == 0) continue;
                const PointSet mover = layout_.join(row.mover);
                const PointSet opponent = layout_.join(row.opponent);
                key_ = row.mover;
                lanes_ = &row.lanes[word_ * word_bits];
                boards_ = shapes_[row.shape.mover][row.shape.opponent][word_];
                for (const Point point : mover) boards_.mover[number(point)] = all_lanes;
                for (const Point point : opponent) boards_.opponent[number(point)] = all_lanes;
                may_hold_mover_ = mover | lane_points_;
                may_be_empty_ = rules_.board.points() - mover - opponent;
                visit(lanes, row.start + word_ * word_bits);
            }
        });
        store(slab, turns);
        return true;
    }

    [[nodiscard]] Word in_mill(const Stones& stones, Point point) const {
        Word lanes = 0;
        for (const PointSet mill : rules_.board.mills_through(point)) {
            lanes |= on_both(stones, mill.without(point));
        }
        return lanes & stones[number(point)];
    }

    /// Adds the lanes to those gathered, with the mover's stones changed on the points of `change`.
    void carry(Word lanes, SplitBits change, std::size_t target) {
        if (lanes == 0 || targets_[target] == nullptr) return;
        const std::size_t slot = target << layout_.key_points() | (key_ ^ key_part(change));
        if (places_[slot] == 0) {
            rows_.emplace_back(slot, RowBits{});
            places_[slot] = static_cast<std::uint32_t>(rows_.size());
        }
        RowBits& row = rows_[places_[slot] - 1].second;
        if (lane_part(change) == 0) {
            row[word_] |= lanes;
            return;
        }
        for_each_bit(lanes, [&](int bit) {
            Lane lane = lanes_[bit];
            lane.mover ^= lane_part(change);
            set_lane(row, layout_.lane_rank(lane));
        });
    }

    /// Moves the gathered rows to their sets, in which the sides have changed places if it `turns`.
    void store(int slab, bool turns) {
        const KeyBits opponent = layout_.classes()[slab].key;
        for (const auto& [slot, row] : rows_) {
            places_[slot] = 0;
            SectorBits& target = *targets_[slot >> layout_.key_points()];
            const auto mover = static_cast<KeyBits>(slot % (1U << layout_.key_points()));
            const SectorIndex& index = target.index();
            const Sector sector = turns ? mirror(index.sector()) : index.sector();
            const auto lanes = layout_.lanes(
                {sector.mover - count_bits(mover), sector.opponent - count_bits(opponent)});
            const auto place =
                turns ? index.locate(opponent, mover) : index.locate(mover, opponent);
            target.prefetch(place.start);
            target.prefetch(place.start + lanes.size());
            RowBits stored{};
            for (std::size_t word = 0; word * word_bits < lanes.size(); ++word) {
                for_each_bit(row[word], [&](int bit) {
                    Lane lane = lanes[word * word_bits + bit];
                    if (turns) std::swap(lane.mover, lane.opponent);
                    set_lane(stored, layout_.lane_rank(layout_.lane_image(place.symmetry, lane)));
                });
            }
            for (std::size_t word = 0; word * word_bits < lanes.size(); ++word) {
                target.add(place.start + word * word_bits, stored[word]);
            }
        }
        rows_.clear();
    }

    const Rules& rules_;
    const Layout& layout_;
    std::array<SplitBits, max_points> split_{};  // By point.
    PointSet lane_points_ = layout_.join(split_bits(0, 0xFF));
    ByShape<std::vector<Boards>> shapes_;  // The stones on the lane points, by a row's word.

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
