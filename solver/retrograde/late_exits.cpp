#include "solver/retrograde/late_exits.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace moulin {
namespace {

/// The memory overhead of one distance's entry in the map.
constexpr std::size_t bytes_a_list = 128;

template <class Cell>
bool is_late(Cell exit, Cell lost_in_first_pass) {
    return (exit > lost_in_first_pass) & (exit != Cells<Cell>::draw) & (exit < Cells<Cell>::win(1));
}

/// List 2d has the losses of distance d, in the table's unit, and list 2d + 1 the wins.
template <class Cell>
std::vector<Positions> list_by_value(const Table<Cell>& exits, int slab) {
    using C = Cells<Cell>;
    const SectorIndex& index = exits.index();
    const Cell first_loss = first_pass_loss<Cell>(exits.unit);
    std::vector<Positions> lists;
    std::array<std::pair<Cell, SlabPosition>, max_row_width> found{};
    index.for_each_row(slab, [&](const Row& row) {
        // The first loop has no branch to mispredict, and leaves the second only the late exits.
        const Cell* cell = &exits.slab(slab)[row.offset];
        std::size_t count = 0;
        for (const Lane lane : index.layout().lanes(row.shape)) {
            found[count] = {*cell, slab_position(split_bits(row.mover, lane.mover), lane.opponent)};
            count += is_late(*cell++, first_loss);
        }
        for (const auto& [exit, position] : std::span(found).first(count)) {
            const std::size_t list = exit > C::draw ? 2 * (C::top - exit) + 1 : 2 * exit;
            if (list >= lists.size()) lists.resize(list + 1);
            lists[list].push_back(position);
        }
    });
    return lists;
}

}  // namespace

template <CellType Cell>
LateExits::LateExits(const Table<Cell>& exits, int slab, bool compact) {
    const std::vector<Positions> lists = list_by_value(exits, slab);
    std::size_t bytes = 0;
    for (const Positions& list : lists) {
        if (!list.empty()) bytes += bytes_a_list + list.size() * sizeof(SlabPosition);
    }
    if (compact && bytes > compact_bytes * exits.slab(slab).size()) {
        keep_distances(exits, slab);
        return;
    }
    for (std::size_t list = 0; list < lists.size(); ++list) {
        if (lists[list].empty()) continue;
        const Value value{list % 2 == 1 ? Outcome::win : Outcome::loss, static_cast<int>(list / 2)};
        // A copy, unlike a move, leaves no spare capacity.
        lists_[to_plies(exits.unit, value).distance][list % 2] = lists[list];
    }
}

template <CellType Cell>
void LateExits::keep_distances(const Table<Cell>& exits, int slab) {
    static_assert(Cells<std::uint16_t>::max_distance < 128 * 256);
    const std::span<const Cell> cells = exits.slab(slab);
    low_bytes_.resize(cells.size());
    high_bytes_.resize(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!is_late(cells[i], first_pass_loss<Cell>(exits.unit))) continue;
        const auto [outcome, distance] = to_plies(exits.unit, Cells<Cell>::value(cells[i]));
        low_bytes_[i] = static_cast<std::uint8_t>(distance);
        high_bytes_[i] = static_cast<std::uint8_t>(distance / 256 * 2 + (outcome == Outcome::win));
        longest_ = std::max(longest_, distance);
    }
}

ByOutcome<Positions> LateExits::take(int distance, const SectorIndex& index, int slab) {
    if (!may_have(distance)) return {};
    if (!lists_.empty()) return std::move(lists_.extract(distance).mapped());

    ByOutcome<Positions> found;
    scan_slab(index, slab, low_bytes_, static_cast<std::uint8_t>(distance),
              [&](SlabPosition position, std::size_t offset) {
                  const int high = high_bytes_[offset];
                  if (high / 2 == distance / 256) found[high % 2].push_back(position);
              });
    if (distance == longest_) *this = {};
    return found;
}

template LateExits::LateExits(const Table<std::uint8_t>&, int, bool);
template LateExits::LateExits(const Table<std::uint16_t>&, int, bool);

}  // namespace moulin
