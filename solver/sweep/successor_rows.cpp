#include "solver/sweep/successor_rows.hpp"

#include <algorithm>
#include <utility>

namespace moulin {

std::size_t SuccessorRows::working_bytes(const Layout& layout, const std::set<Sector>& sectors,
                                         std::size_t cell_size) {
    std::size_t most = 0;
    for (const Sector each : sectors) {
        for (const Sector sector : {each, mirror(each)}) {
            for (int fixed = 0; fixed <= layout.key_points(); ++fixed) {
                std::size_t bytes = 0;
                for_each_shape(layout, sector, fixed, [&](Shape shape, auto keys) {
                    bytes += keys.size() * padded(layout.lanes(shape).size() * cell_size);
                });
                most = std::max(most, bytes);
            }
        }
    }
    constexpr std::size_t to_find_a_row = 32;
    return most + ((to_find_a_row + sizeof(Byte*) + sizeof(RowCopy)) << layout.key_points());
}

const RowPlaces& SuccessorRows::find(const SectorIndex& index, int slab, bool swap_sides) {
    const KeyClass& key_class = layout_.classes()[slab];
    const Sector sector = swap_sides ? mirror(index.sector()) : index.sector();
    found_.rows.clear();
    found_.runs.clear();
    for_each_shape(layout_, sector, count_bits(key_class.key), [&](Shape shape, auto keys) {
        turned_.resize(keys.size());
        if (swap_sides) {
            turn_round(index, key_class, keys);
        } else {
            for (std::size_t i = 0; i < keys.size(); ++i) turned_[i] = {{slab, 0}, keys[i]};
        }
        add_rows(index, shape, keys);
    });
    return found_;
}

/// Each loop reads tables whose addresses the last has found, so the waits for all rows overlap.
void SuccessorRows::turn_round(const SectorIndex& index, const KeyClass& slab,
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
void SuccessorRows::add_rows(const SectorIndex& index, Shape shape, std::span<const KeyBits> keys) {
    std::array<std::uint32_t, max_symmetries> next{};
    places_.resize(keys.size());
    std::ranges::transform(turned_, places_.begin(), [&](Turned row) {
        const auto [start, second] = index.locate_in(row.slab.key_class, row.key);
        const int symmetry = layout_.first_alike(layout_.compose(row.slab.symmetry, second));
        ++next[symmetry];
        return SectorIndex::Place{start, symmetry};
    });
    auto end = static_cast<std::uint32_t>(found_.rows.size());
    for (int symmetry = 0; symmetry < layout_.symmetries(); ++symmetry) {
        if (next[symmetry] == 0) continue;
        const std::uint32_t count = std::exchange(next[symmetry], end);
        end += count;
        found_.runs.push_back({shape, symmetry, end});
    }
    found_.rows.resize(end);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        found_.rows[next[places_[i].symmetry]++] = {places_[i].start, keys[i]};
    }
}

std::span<Byte> SuccessorRows::fetch(const Byte* cells, const RowPlaces& places, bool swap_sides,
                                     ShuffleCache& shuffles) {
    const std::size_t cell_size = cell_size_;
    const auto bytes_in = [&](Shape shape) { return layout_.lanes(shape).size() * cell_size; };
    std::size_t size = 0;
    for (std::uint32_t first = 0; const RowPlaces::Run run : places.runs) {
        size += (run.end - std::exchange(first, run.end)) * padded(bytes_in(run.shape));
    }
    const std::span<Byte> copy = copied_.first(size);
    rows.resize(std::size_t{1} << layout_.key_points());
    copies_.resize(std::max(copies_.size(), places.rows.size()));
    runs_.clear();

    const Byte** const by_key = rows.data();
    RowCopy* const copies = copies_.data();
    Byte* to = copy.data();
    std::uint32_t copied = 0;
    for (std::uint32_t first = 0; const auto [shape, symmetry, end] : places.runs) {
        const auto run = std::span(places.rows).first(end).subspan(std::exchange(first, end));
        if (!swap_sides && symmetry == 0) {
            for (const RowPlaces::Row row : run) by_key[row.key] = cells + row.start * cell_size;
            continue;
        }
        const auto bytes = static_cast<std::uint32_t>(bytes_in(shape));
        for (const RowPlaces::Row row : run) {
            by_key[row.key] = to;
            copies[copied++] = {cells + row.start * cell_size, to};
            to += padded(bytes);
        }
        runs_.push_back({shuffles.for_symmetry(shape, symmetry, swap_sides), bytes, copied});
    }
    kernel_.copy_rows(copies, runs_.data(), runs_.size());
    return copy;
}

}  // namespace moulin
