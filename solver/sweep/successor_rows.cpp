#include "solver/sweep/successor_rows.hpp"

#include <algorithm>

namespace moulin {
namespace {

/// The cells, padding included, of a slab's successors if the opponent has `fixed` key stones.
template <class Cell>
std::size_t fetched_cells(const Layout& layout, Sector sector, int fixed) {
    const int free_points = layout.key_points() - fixed;
    std::size_t cells = 0;
    for (int stones = 0; stones <= free_points; ++stones) {
        const std::size_t width =
            layout.lanes({sector.mover - stones, sector.opponent - fixed}).size();
        if (width > 0) cells += layout.subsets(free_points, stones).size() * padded<Cell>(width);
    }
    return cells;
}

}  // namespace

template <CellType Cell>
std::size_t SuccessorRows<Cell>::working_bytes(const Layout& layout, Sector sector) {
    std::size_t cells = 0;
    for (int fixed = 0; fixed <= layout.key_points(); ++fixed) {
        cells = std::max({cells, fetched_cells<Cell>(layout, sector, fixed),
                          fetched_cells<Cell>(layout, mirror(sector), fixed)});
    }
    const std::size_t a_row =
        sizeof(std::uint8_t*) + sizeof(KeyBits) + sizeof(SectorIndex::Place) + 3 * sizeof(RowCopy);
    return cells * sizeof(Cell) + (a_row << layout.key_points());
}

template <CellType Cell>
std::span<Cell> SuccessorRows<Cell>::fetch(const Table<Cell>& table, const KeyClass& slab,
                                           bool swap_sides, ShuffleCache& shuffles) {
    const Sector sector = swap_sides ? mirror(table.sector()) : table.sector();
    const int fixed = count_bits(slab.key);
    const int free_points = layout_.key_points() - fixed;
    rows_.resize(std::size_t{1} << free_points);
    const std::span<Cell> copy = cells_.first(fetched_cells<Cell>(layout_, sector, fixed));

    Cell* to = copy.data();
    copies_.clear();
    runs_.clear();
    for (int stones = 0; stones <= free_points; ++stones) {
        const Shape shape{sector.mover - stones, sector.opponent - fixed};
        const std::size_t width = layout_.lanes(shape).size();
        if (width == 0) continue;
        const std::span<const KeyBits> keys = layout_.subsets(free_points, stones);
        locate(table.index(), slab, keys, swap_sides);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const auto [start, symmetry] = places_[i];
            const std::uint8_t* const from = bytes_of(table.cells().data() + start);
            if (!swap_sides && symmetry == 0) {
                rows_[keys[i]] = from;
                continue;
            }
            rows_[keys[i]] = bytes_of(to);
            alike_[shuffles.first_alike(symmetry)].push_back({from, bytes_of(to)});
            to += padded<Cell>(width);
        }
        for (int symmetry = 0; symmetry < layout_.symmetries(); ++symmetry) {
            std::vector<RowCopy>& alike = alike_[symmetry];
            if (alike.empty()) continue;
            copies_.insert(copies_.end(), alike.begin(), alike.end());
            runs_.push_back({shuffles.for_symmetry(shape, symmetry, swap_sides),
                             static_cast<std::uint32_t>(width * sizeof(Cell)),
                             static_cast<std::uint32_t>(copies_.size())});
            alike.clear();
        }
    }
    kernel_.copy_rows(copies_.data(), runs_.data(), runs_.size());
    return copy;
}

template <CellType Cell>
void SuccessorRows<Cell>::locate(const SectorIndex& index, const KeyClass& slab,
                                 std::span<const KeyBits> keys, bool swap_sides) {
    moved_.resize(keys.size());
    places_.resize(keys.size());
    std::ranges::transform(keys, moved_.begin(),
                           [&](KeyBits key) { return slab.free.spread(key); });
    if (swap_sides) return index.locate(slab.key, moved_, places_);
    std::ranges::transform(moved_, places_.begin(),
                           [&](KeyBits moved) { return index.locate(moved, slab.key); });
}

template <CellType Cell>
void SuccessorRows<Cell>::fill(const KeyClass& slab, Cell cell) {
    const std::span<Cell> row = cells_.first(max_row_width);
    std::ranges::fill(row, cell);
    rows_.assign(std::size_t{1} << (layout_.key_points() - count_bits(slab.key)),
                 bytes_of(row.data()));
}

template class SuccessorRows<std::uint8_t>;
template class SuccessorRows<std::uint16_t>;

}  // namespace moulin
