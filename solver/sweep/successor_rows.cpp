#include "solver/sweep/successor_rows.hpp"

#include <algorithm>
#include <utility>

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
    const std::size_t a_row = sizeof(std::uint8_t*) + RowFinder::bytes_a_row + sizeof(RowCopy);
    return cells * sizeof(Cell) + (a_row << layout.key_points());
}

template <CellType Cell>
std::span<Cell> SuccessorRows<Cell>::fetch(const Table<Cell>& table, int slab,
                                           const RowPlaces& places, bool swap_sides,
                                           ShuffleCache& shuffles) {
    const Sector sector = swap_sides ? mirror(table.sector()) : table.sector();
    const int fixed = count_bits(layout_.classes()[slab].key);
    const std::span<Cell> copy = cells_.first(fetched_cells<Cell>(layout_, sector, fixed));
    rows_.resize(std::size_t{1} << (layout_.key_points() - fixed));
    copies_.resize(std::max(copies_.size(), places.rows.size()));
    runs_.clear();

    const Cell* const cells = table.cells().data();
    const std::uint8_t** const rows = rows_.data();
    RowCopy* const copies = copies_.data();
    Cell* to = copy.data();
    std::uint32_t copied = 0;
    std::uint32_t first = 0;
    for (const auto [shape, symmetry, end] : places.runs) {
        const auto run = std::span(places.rows).first(end).subspan(std::exchange(first, end));
        if (!swap_sides && symmetry == 0) {
            for (const RowPlaces::Row row : run) rows[row.key] = bytes_of(cells + row.start);
            continue;
        }
        const std::size_t width = layout_.lanes(shape).size();
        for (const RowPlaces::Row row : run) {
            rows[row.key] = bytes_of(to);
            copies[copied++] = {bytes_of(cells + row.start), bytes_of(to)};
            to += padded<Cell>(width);
        }
        runs_.push_back({shuffles.for_symmetry(shape, symmetry, swap_sides),
                         static_cast<std::uint32_t>(width * sizeof(Cell)), copied});
    }
    kernel_.copy_rows(copies, runs_.data(), runs_.size());
    return copy;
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
