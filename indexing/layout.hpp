#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "game/board.hpp"
#include "indexing/bits.hpp"
#include "indexing/symmetry.hpp"

namespace moulin {

using KeyBits = std::uint32_t;  ///< A set of key points; bit i is the ith in reading order.
using LaneBits = std::uint8_t;  ///< The same for lane points.

/// One side's stones: its KeyBits, with its LaneBits above them.
using SplitBits = std::uint32_t;

[[nodiscard]] constexpr KeyBits key_part(SplitBits bits) {
    return bits % (1U << max_key_points);
}
[[nodiscard]] constexpr LaneBits lane_part(SplitBits bits) {
    return static_cast<LaneBits>(bits >> max_key_points);
}
[[nodiscard]] constexpr SplitBits split_bits(KeyBits key, LaneBits lanes) {
    return key | SplitBits{lanes} << max_key_points;
}

/// An arrangement of both sides' stones on the lane points.
struct Lane {
    LaneBits mover;
    LaneBits opponent;
};

/// How many stones each side has on the lane points. Rows of one shape have the same lanes.
struct Shape {
    int mover;
    int opponent;
};

/// One thing for each shape: by the mover's stones, then the opponent's.
template <class T>
using ByShape = std::array<std::array<T, max_lane_points + 1>, max_lane_points + 1>;

inline constexpr int max_row_width = 560;  ///< 8! / (3! 3! 2!)

/// Which row of a slab holds some key stones of the mover.
struct RowRank {
    std::uint16_t rank;     ///< Among the slab's rows with as many stones.
    std::uint8_t symmetry;  ///< Maps them to the row's stored key; 0 if they are it.
    std::uint8_t stones;    ///< How many they are.
};

/// Sets of key points by their size, each list in ascending order.
using KeyLists = std::array<std::vector<KeyBits>, max_key_points + 1>;

/// A symmetry class of the opponent's key stones. In each sector it makes one slab of rows.
struct KeyClass {
    KeyBits key;                           ///< The least member.
    std::uint16_t profile;                 ///< Its entry in `Layout::profiles`.
    BitSkipper free;                       ///< Squeezes key points past `key`.
    const RowRank* ranks;                  ///< By the mover's key stones, so squeezed.
    const KeyLists* keys;                  ///< The reverse: see `Layout::rows`.
    std::vector<std::uint8_t> stabiliser;  ///< The symmetries that leave `key` in place.
};

/// The tables behind the index of every sector of one board: a few megabytes, made in milliseconds.
class Layout {
public:
    struct Canonical {
        int key_class : 24;
        int symmetry : 8;  ///< Turns the key into its class's least member.
    };

    explicit Layout(const Board& board);
    Layout(const Layout&) = delete;  // The classes point into the tables.
    Layout& operator=(const Layout&) = delete;

    [[nodiscard]] int key_points() const { return key_points_; }
    [[nodiscard]] int lane_points() const { return lane_points_; }
    [[nodiscard]] SplitBits split(PointSet points) const { return split_(points.bits()); }
    [[nodiscard]] PointSet join(SplitBits bits) const { return PointSet(join_(bits)); }

    [[nodiscard]] int symmetries() const { return static_cast<int>(key_images_.size()); }
    [[nodiscard]] KeyBits key_image(int symmetry, KeyBits key) const {
        return key_images_[symmetry](key);
    }
    [[nodiscard]] Lane lane_image(int symmetry, Lane lane) const {
        return {lane_images_[symmetry](lane.mover), lane_images_[symmetry](lane.opponent)};
    }
    /// The first symmetry that moves the lane points as this one does.
    [[nodiscard]] int first_alike(int symmetry) const { return first_alike_[symmetry]; }
    /// The symmetry that does `first`, then `second`.
    [[nodiscard]] int compose(int first, int second) const { return products_[first][second]; }

    /// In order of their number of stones, then of their keys.
    [[nodiscard]] const std::vector<KeyClass>& classes() const { return classes_; }
    [[nodiscard]] Canonical canonical(KeyBits key) const { return canonical_[key]; }
    /// The numbers of stones and rows, which many key classes share.
    struct Profile {
        int stones;
        std::array<std::uint16_t, max_key_points + 1> rows;  ///< By the mover's key stones.
        friend bool operator==(const Profile&, const Profile&) = default;
    };
    [[nodiscard]] const std::vector<Profile>& profiles() const { return profiles_; }

    /// The sets of `size` among the lowest `bits` bits, ascending.
    [[nodiscard]] std::span<const KeyBits> subsets(int bits, int size) const;

    /// The mover's key stones, squeezed, in each row of a slab that has so many.
    [[nodiscard]] std::span<const KeyBits> rows(const KeyClass& slab, int stones) const {
        return {(*slab.keys)[stones].data(), profiles_[slab.profile].rows[stones]};
    }

    /// In order of the opponent's stones, then the mover's; none if the stones do not fit.
    [[nodiscard]] std::span<const Lane> lanes(Shape shape) const {
        if (shape.mover < 0 || shape.opponent < 0 || shape.mover + shape.opponent > lane_points_) {
            return {};
        }
        return lanes_[shape.mover][shape.opponent];
    }
    [[nodiscard]] int lane_rank(Lane lane) const { return lane_ranks(lane.opponent)[lane.mover]; }
    /// The ranks of the lanes with these stones of the opponent, by the mover's.
    [[nodiscard]] const std::uint16_t* lane_ranks(LaneBits opponent) const {
        return lane_ranks_[opponent].data();
    }

    /// The memory that its tables take, roughly.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct RankTable {
        std::vector<RowRank> ranks;
        KeyLists keys;
    };

    void list_lanes();
    void list_classes();
    void rank_rows(KeyClass& key_class);
    const RankTable& ranks_of(const KeyClass& key_class);

    int key_points_ = 0;
    int lane_points_ = 0;
    BitMap<SplitBits> split_;
    BitMap<std::uint32_t> join_;
    std::vector<BitMap<KeyBits, max_key_points>> key_images_;
    std::vector<BitMap<LaneBits, max_lane_points>> lane_images_;
    std::array<std::array<std::uint8_t, max_symmetries>, max_symmetries> products_{};
    std::array<std::uint8_t, max_symmetries> first_alike_{};

    ByShape<std::vector<Lane>> lanes_;
    std::vector<std::array<std::uint16_t, 256>> lane_ranks_;

    std::vector<Canonical> canonical_;
    std::vector<KeyClass> classes_;
    std::vector<Profile> profiles_;
    const RankTable* plain_ = nullptr;  // It serves every asymmetric class.
    // By how the stabiliser moves the free points. Where the symmetries move only a few points,
    // most classes are symmetric, and a table for each would take gigabytes.
    std::map<std::vector<KeyBits>, RankTable> rank_tables_;
};

}  // namespace moulin
