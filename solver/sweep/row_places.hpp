#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "indexing/sector_index.hpp"

namespace moulin {

/// Where a table holds the rows that the moves of one slab lead to. That depends on no value, so a
/// cycle keeps it from pass to pass.
struct RowPlaces {
    struct Row {
        std::uint64_t start : 64 - max_key_points;
        std::uint64_t key : max_key_points;  ///< The mover's key stones, squeezed past the slab's.
    };
    /// Consecutive rows whose lanes are turned alike.
    struct Run {
        Shape shape;
        int symmetry;  ///< 0 if it leaves the lanes in place.
        std::uint32_t end;
    };

    std::vector<Row> rows;
    std::vector<Run> runs;
};

/// Finds RowPlaces. For one thread.
class RowFinder {
public:
    /// The memory that it takes for each row, with the result.
    static constexpr std::size_t bytes_a_row = 32;

    explicit RowFinder(const Layout& layout);

    /// With `swap_sides`, the other side is to move in the index. It lasts until the next call.
    [[nodiscard]] const RowPlaces& find(const SectorIndex& index, int slab, bool swap_sides);

private:
    /// A row's slab, the mover's key stones there, and the symmetry that takes them there.
    struct Turned {
        Layout::Canonical slab;
        KeyBits key;
    };

    void turn_round(const SectorIndex& index, const KeyClass& slab, std::span<const KeyBits> keys);
    void add_rows(const SectorIndex& index, Shape shape, std::span<const KeyBits> keys);

    const Layout& layout_;
    std::array<std::uint8_t, max_symmetries> first_alike_{};  // The first to move the lanes so.
    std::vector<Turned> turned_;
    std::vector<SectorIndex::Place> places_;
    RowPlaces found_;
};

}  // namespace moulin
