#include "solver/sweep/row_places.hpp"

#include <algorithm>
#include <utility>

namespace moulin {

RowFinder::RowFinder(const Layout& layout) : layout_(layout) {
    const auto are_alike = [&](int a, int b) {
        bool alike = true;
        for (unsigned point = 1; point < 1U << max_lane_points; point *= 2) {
            alike &= layout.lane_image(a, point) == layout.lane_image(b, point);
        }
        return alike;
    };
    for (int symmetry = 0; symmetry < layout.symmetries(); ++symmetry) {
        while (!are_alike(first_alike_[symmetry], symmetry)) ++first_alike_[symmetry];
    }
}

const RowPlaces& RowFinder::find(const SectorIndex& index, int slab, bool swap_sides) {
    const KeyClass& key_class = layout_.classes()[slab];
    const Sector sector = swap_sides ? mirror(index.sector()) : index.sector();
    const int fixed = count_bits(key_class.key);
    const int free_points = layout_.key_points() - fixed;
    found_.rows.clear();
    found_.runs.clear();
    for (int stones = 0; stones <= free_points; ++stones) {
        const Shape shape{sector.mover - stones, sector.opponent - fixed};
        if (layout_.lanes(shape).empty()) continue;
        const std::span<const KeyBits> keys = layout_.subsets(free_points, stones);
        turned_.resize(keys.size());
        if (swap_sides) {
            turn_round(index, key_class, keys);
        } else {
            std::ranges::transform(keys, turned_.begin(), [slab](KeyBits key) {
                return Turned{{slab, 0}, key};
            });
        }
        add_rows(index, shape, keys);
    }
    return found_;
}

/// Each loop reads tables whose addresses the last has found, so the waits for all rows overlap.
void RowFinder::turn_round(const SectorIndex& index, const KeyClass& slab,
                           std::span<const KeyBits> keys) {
    std::array<KeyBits, max_symmetries> images{};
    for (int symmetry = 0; symmetry < layout_.symmetries(); ++symmetry) {
        images[symmetry] = layout_.key_image(symmetry, slab.key);
    }
    std::ranges::transform(keys, turned_.begin(), [this, free = slab.free](KeyBits key) {
        return Turned{layout_.canonical(free.spread(key)), 0};
    });
    for (const Turned row : turned_) index.prefetch(row.slab.key_class);
    for (Turned& row : turned_) {
        const KeyClass& target = layout_.classes()[row.slab.key_class];
        row.key = target.free.squeeze(images[row.slab.symmetry]);
        __builtin_prefetch(&target.ranks[row.key]);
    }
}

/// Appends the rows in the order of their symmetries, by a counting sort.
void RowFinder::add_rows(const SectorIndex& index, Shape shape, std::span<const KeyBits> keys) {
    std::array<std::uint32_t, max_symmetries> next{};
    places_.resize(keys.size());
    std::ranges::transform(turned_, places_.begin(), [&](Turned row) {
        const auto [start, second] = index.locate_in(row.slab.key_class, row.key);
        const int symmetry = first_alike_[layout_.compose(row.slab.symmetry, second)];
        ++next[symmetry];
        return SectorIndex::Place{start, symmetry};
    });
    auto end = static_cast<std::uint32_t>(found_.rows.size());
    for (int symmetry = 0; symmetry < layout_.symmetries(); ++symmetry) {
        if (next[symmetry] == 0) continue;
        const std::uint32_t rows = std::exchange(next[symmetry], end);
        end += rows;
        found_.runs.push_back({shape, symmetry, end});
    }
    found_.rows.resize(end);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        found_.rows[next[places_[i].symmetry]++] = {places_[i].start, keys[i]};
    }
}

}  // namespace moulin
