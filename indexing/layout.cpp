#include "indexing/layout.hpp"

#include <algorithm>
#include <utility>

namespace moulin {

Layout::Layout(const Board& board) {
    number_points(board, fold(board));
    list_lanes();
    list_classes();
}

void Layout::number_points(const Board& board, const Folding& folding) {
    std::array<int, max_points> bit_of{};
    std::array<PointSet, max_points> point_of{};
    for (const Point point : board.points()) {
        const bool lane = folding.lane_points.contains(point);
        const int bit = lane ? max_key_points + lane_points_++ : key_points_++;
        bit_of[number(point)] = bit;
        point_of[bit] = PointSet(point);
    }
    split_ = {board.size(), [&](int point) { return 1U << bit_of[point]; }};
    join_ = {max_points, [&](int bit) { return point_of[bit].bits(); }};

    const std::vector<Symmetry>& group = folding.symmetries;
    for (std::size_t first = 0; first < group.size(); ++first) {
        const auto moved = [&](int bit) { return split(image(group[first], point_of[bit])); };
        key_images_.emplace_back(key_points_, moved);
        lane_images_.emplace_back(lane_points_,
                                  [&](int bit) { return lane_part(moved(max_key_points + bit)); });
        for (std::size_t second = 0; second < group.size(); ++second) {
            Symmetry both{};
            for (int i = 0; i < board.size(); ++i) both[i] = group[second][number(group[first][i])];
            const auto found = std::find(group.begin(), group.end(), both);
            products_[first][second] = static_cast<std::uint8_t>(found - group.begin());
        }
    }
}

void Layout::list_lanes() {
    lane_ranks_.resize(256);
    for (unsigned opponent = 0; opponent < 1U << lane_points_; ++opponent) {
        for (unsigned mover = 0; mover < 1U << lane_points_; ++mover) {
            if ((mover & opponent) != 0) continue;
            std::vector<Lane>& list = lanes_[count_bits(mover)][count_bits(opponent)];
            lane_ranks_[opponent][mover] = static_cast<std::uint16_t>(list.size());
            list.push_back({static_cast<LaneBits>(mover), static_cast<LaneBits>(opponent)});
        }
    }
}

void Layout::list_classes() {
    std::vector<RowRank>& plain = rank_tables_.emplace_back();
    for (unsigned key = 0; key < 1U << key_points_; ++key) {
        std::vector<KeyBits>& list = subsets_[count_bits(key)];
        plain.push_back({static_cast<std::uint16_t>(list.size()), 0,
                         static_cast<std::uint8_t>(count_bits(key))});
        list.push_back(static_cast<KeyBits>(key));
    }

    canonical_.resize(plain.size());
    std::vector<bool> seen(plain.size());
    for (const std::vector<KeyBits>& list : subsets_) {
        for (const KeyBits key : list) {
            if (seen[key]) continue;
            KeyClass key_class{key, 0, nullptr, BitSkipper(skipping_, key), {}};
            for (int symmetry = 0; symmetry < symmetries(); ++symmetry) {
                const KeyBits member = key_image(symmetry, key);
                if (member == key)
                    key_class.stabiliser.push_back(static_cast<std::uint8_t>(symmetry));
                if (seen[member]) continue;
                seen[member] = true;
                std::uint8_t back = 0;
                while (compose(symmetry, back) != 0) ++back;
                canonical_[member] = {static_cast<std::uint16_t>(classes_.size()), back};
            }
            rank_rows(key_class);
            classes_.push_back(std::move(key_class));
        }
    }
}

void Layout::rank_rows(KeyClass& key_class) {
    Profile profile{count_bits(key_class.key), {}};
    const int free_points = key_points_ - profile.stones;
    if (key_class.stabiliser.size() == 1) {
        for (int size = 0; size <= free_points; ++size) {
            profile.rows[size] = static_cast<std::uint16_t>(subsets(free_points, size).size());
        }
        key_class.ranks = rank_tables_.front().data();
    } else {
        std::vector<RowRank>& ranks = rank_tables_.emplace_back(std::size_t{1} << free_points);
        for (unsigned squeezed = 0; squeezed < ranks.size(); ++squeezed) {
            const KeyBits mover = key_class.free.spread(squeezed);
            std::pair<KeyBits, std::uint8_t> least(mover, 0);
            for (const std::uint8_t symmetry : key_class.stabiliser) {
                least = std::min(least, {key_image(symmetry, mover), symmetry});
            }
            const std::uint16_t rank = least.second == 0
                                           ? profile.rows[count_bits(mover)]++
                                           : ranks[key_class.free.squeeze(least.first)].rank;
            ranks[squeezed] = {rank, least.second, static_cast<std::uint8_t>(count_bits(mover))};
        }
        key_class.ranks = ranks.data();
    }
    const auto known = std::find(profiles_.begin(), profiles_.end(), profile);
    key_class.profile = static_cast<std::uint16_t>(known - profiles_.begin());
    if (known == profiles_.end()) profiles_.push_back(profile);
}

std::span<const KeyBits> Layout::subsets(int bits, int size) const {
    if (size < 0 || size > bits) return {};
    const std::vector<KeyBits>& all = subsets_[size];
    return {all.begin(), std::lower_bound(all.begin(), all.end(), 1U << bits)};
}

}  // namespace moulin
