#include "indexing/layout.hpp"

#include <algorithm>
#include <utility>

namespace moulin {

Layout::Layout(const Board& board) {
    const Folding folding = fold(board);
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
        first_alike_[first] =
            std::ranges::find(lane_images_, lane_images_.back()) - lane_images_.begin();
        for (std::size_t second = 0; second < group.size(); ++second) {
            Symmetry both{};
            for (int i = 0; i < board.size(); ++i) both[i] = group[second][number(group[first][i])];
            const auto found = std::find(group.begin(), group.end(), both);
            products_[first][second] = static_cast<std::uint8_t>(found - group.begin());
        }
    }
    list_lanes();
    list_classes();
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
    plain_ = &ranks_of({0, 0, BitSkipper(0), nullptr, nullptr, {0}});
    canonical_.resize(plain_->ranks.size());
    std::vector<bool> seen(canonical_.size());
    for (const std::vector<KeyBits>& list : plain_->keys) {
        for (const KeyBits key : list) {
            if (seen[key]) continue;
            KeyClass key_class{key, 0, BitSkipper(key), nullptr, nullptr, {}};
            for (int symmetry = 0; symmetry < symmetries(); ++symmetry) {
                const KeyBits member = key_image(symmetry, key);
                if (member == key)
                    key_class.stabiliser.push_back(static_cast<std::uint8_t>(symmetry));
                if (seen[member]) continue;
                seen[member] = true;
                int back = 0;
                while (compose(symmetry, back) != 0) ++back;
                canonical_[member] = {static_cast<int>(classes_.size()), back};
            }
            rank_rows(key_class);
            classes_.push_back(std::move(key_class));
        }
    }
}

void Layout::rank_rows(KeyClass& key_class) {
    Profile profile{count_bits(key_class.key), {}};
    const int free_points = key_points_ - profile.stones;
    const RankTable& table = key_class.stabiliser.size() == 1 ? *plain_ : ranks_of(key_class);
    key_class.ranks = table.ranks.data();
    key_class.keys = &table.keys;
    for (int stones = 0; stones <= free_points; ++stones) {
        const std::vector<KeyBits>& keys = table.keys[stones];
        const auto end = std::ranges::lower_bound(keys, 1U << free_points);
        profile.rows[stones] = static_cast<std::uint16_t>(end - keys.begin());
    }
    const auto known = std::find(profiles_.begin(), profiles_.end(), profile);
    key_class.profile = static_cast<std::uint16_t>(known - profiles_.begin());
    if (known == profiles_.end()) profiles_.push_back(profile);
}

const Layout::RankTable& Layout::ranks_of(const KeyClass& key_class) {
    const int free_points = key_points_ - count_bits(key_class.key);
    const auto image_of = [&](int symmetry, KeyBits squeezed) {
        return key_class.free.squeeze(key_image(symmetry, key_class.free.spread(squeezed)));
    };
    std::vector<KeyBits> moves{static_cast<KeyBits>(free_points)};
    for (const std::uint8_t symmetry : key_class.stabiliser) {
        moves.push_back(symmetry);
        for (int bit = 0; bit < free_points; ++bit) moves.push_back(image_of(symmetry, 1U << bit));
    }
    RankTable& table = rank_tables_[moves];
    table.ranks.reserve(std::size_t{1} << free_points);
    for (KeyBits mover = table.ranks.size(); mover < 1U << free_points; ++mover) {
        std::pair<KeyBits, std::uint8_t> least(mover, 0);
        for (const std::uint8_t symmetry : std::span(key_class.stabiliser).subspan(1)) {
            least = std::min(least, {image_of(symmetry, mover), symmetry});
        }
        const auto stones = static_cast<std::uint8_t>(count_bits(mover));
        std::vector<KeyBits>& keys = table.keys[stones];
        const auto rank = least.second == 0 ? keys.size() : table.ranks[least.first].rank;
        table.ranks.push_back({static_cast<std::uint16_t>(rank), least.second, stones});
        if (least.second == 0) keys.push_back(mover);
    }
    return table;
}

std::size_t Layout::bytes() const {
    std::size_t ranks = 0;
    for (const auto& [moves, table] : rank_tables_) ranks += moves.size() + table.ranks.size();
    return ranks * (sizeof(RowRank) + 2 * sizeof(KeyBits)) +
           2 * classes_.size() * sizeof(KeyClass) + canonical_.size() * sizeof(Canonical);
}

std::span<const KeyBits> Layout::subsets(int bits, int size) const {
    if (size < 0 || size > bits) return {};
    const std::vector<KeyBits>& all = plain_->keys[size];
    return {all.begin(), std::lower_bound(all.begin(), all.end(), 1U << bits)};
}

}  // namespace moulin
