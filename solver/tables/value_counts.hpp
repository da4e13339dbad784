#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "db/summary.hpp"
#include "indexing/symmetric_rows.hpp"
#include "solver/system/threads.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

struct CellCount {
    std::uint64_t boards = 0;
    std::uint64_t classes = 0;
    std::uint64_t from = UINT64_MAX;  // None stands before this.

    void add(const CellCount& more) {
        *this = {boards + more.boards, classes + more.classes, std::min(from, more.from)};
    }
};

/// Calls add(cell, count) for every cell that there can be.
template <class Cell, class Add>
void count_cells(std::span<const Cell> cells, Add add) {
    // The cells counted at a time: few enough for a byte's count, and a whole number of vectors.
    constexpr std::size_t chunk = 192;
    // Most chunks hold these alone, and comparing whole vectors with them is many times faster.
    constexpr std::array common{Cells<Cell>::loss(1), Cells<Cell>::draw, Cells<Cell>::win(1)};
    constexpr std::size_t copies = 4;  // So that equal neighbours do not wait for one counter.
    constexpr std::size_t values = std::size_t{Cells<Cell>::top} + 1;
    std::vector<std::uint32_t> counters(copies * values);

    bool try_common = true;
    for (; cells.size() >= chunk; cells = cells.subspan(chunk)) {
        if (try_common) {
            std::array<Cell, common.size()> found{};
            for (std::size_t i = 0; i < chunk; ++i) {
                for (std::size_t k = 0; k < common.size(); ++k) found[k] += cells[i] == common[k];
            }
            try_common = found[0] + found[1] + found[2] == chunk;
            if (try_common) {
                for (std::size_t k = 0; k < common.size(); ++k)
                    counters[common[k] * copies] += found[k];
                continue;
            }
        }
        for (std::size_t i = 0; i < chunk; i += copies) {
            for (std::size_t k = 0; k < copies; ++k) ++counters[cells[i + k] * copies + k];
        }
    }
    for (const Cell cell : cells) ++counters[cell * copies];
    for (std::size_t value = 0; value < values; ++value) {
        const std::uint32_t* own = &counters[value * copies];
        add(static_cast<Cell>(value), own[0] + own[1] + own[2] + own[3]);
    }
}

/// One thread's unsigned counts may wrap below zero; the sum of all is right.
template <class Cell>
void correct_symmetric_rows(const Table<Cell>& table, int slab, std::vector<CellCount>& counts) {
    const Layout& layout = table.index().layout();
    SymmetricRows rows(layout, slab);
    if (!rows.may_have_any()) return;
    table.index().for_each_row(slab, [&](const Row& row) {
        const RowSymmetry* symmetry = rows.find(row);
        if (symmetry == nullptr) return;
        const std::uint64_t missing =
            layout.symmetries() - layout.symmetries() / symmetry->symmetries;
        const Cell* const cells = &table.slab(slab)[row.offset];
        for (std::size_t lane = 0; lane < row.width; ++lane) {
            counts[cells[lane]].boards -= missing;
            counts[cells[lane]].classes -= symmetry->repeated[lane];
        }
    });
}

/// Counts the boards and symmetry classes of each value, and finds the first of each. Unless they
/// are empty, the `known` counts spare it a visit to every cell.
template <CellType Cell>
[[nodiscard]] SectorSummary count_values(const Table<Cell>& table, Threads threads,
                                         const SlabCounts& known = {}) {
    constexpr std::uint64_t run = sizeof(Cell) == 1 ? 1 << 18 : 1 << 22;
    const SectorIndex& index = table.index();
    const std::span<const Cell> cells = table.cells();
    constexpr std::size_t values = std::size_t{Cells<Cell>::top} + 1;
    std::vector counts(threads.count, std::vector<CellCount>(values));  // By thread, then cell.
    const auto add = [&](int thread, std::uint64_t from, Cell cell, std::uint64_t found) {
        if (found > 0) counts[thread][cell].add({found * index.layout().symmetries(), found, from});
    };

    const std::uint64_t runs = known.empty() ? (cells.size() + run - 1) / run : 0;
    threads.run(runs, [&](std::uint64_t number, int thread) {
        const std::uint64_t first = number * run;
        count_cells(cells.subspan(first, std::min(run, index.size() - first)),
                    std::bind_front(add, thread, first));
    });
    threads.for_each_slab(index, [&](int slab, int thread) {
        correct_symmetric_rows(table, slab, counts[thread]);
        if (known.empty()) return;
        std::uint64_t draws = index.size(slab);
        for (const auto& [value, found] : known[slab]) {
            add(thread, index.start(slab), Cells<Cell>::of(from_plies(table.unit, value)), found);
            draws -= found;
        }
        add(thread, index.start(slab), Cells<Cell>::draw, draws);
    });

    SectorSummary summary{index.sector(), {}, index.size()};
    for (std::size_t number = 0; number < values; ++number) {
        CellCount count;
        for (const auto& part : counts) count.add(part[number]);
        if (count.from == CellCount().from) continue;
        const auto cell = static_cast<Cell>(number);
        const auto first = std::find(cells.begin() + count.from, cells.end(), cell);
        summary.counts.push_back({to_plies(table.unit, Cells<Cell>::value(cell)), count.boards,
                                  count.classes, index.position(first - cells.begin())});
    }
    return summary;
}

}  // namespace moulin
