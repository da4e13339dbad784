#include "solver/retrograde/late_exits.hpp"

#include <algorithm>
#include <utility>

namespace moulin {
namespace {

/// The memory overhead of one list.
constexpr std::size_t bytes_a_list = 128;

template <class Cell>
Offsets find_late(std::span<const Cell> exits, Cell lost_in_first_pass) {
    Offsets late(exits.size());
    std::size_t count = 0;
    for (std::uint32_t offset = 0; offset < exits.size(); ++offset) {  // With no branch.
        const Cell exit = exits[offset];
        late[count] = offset;
        count += (exit > lost_in_first_pass) & (exit != Cells<Cell>::draw) &
                 (exit < Cells<Cell>::win(1));
    }
    late.resize(count);
    return late;
}

}  // namespace

template <CellType Cell>
LateExits::LateExits(const Table<Cell>& exits, int slab, bool compact) {
    static_assert(2 * Cells<std::uint16_t>::max_distance < 1 << 16, "two bytes hold a key");
    const std::span<const Cell> cells = exits.slab(slab);
    const Offsets late = find_late(cells, first_pass_loss<Cell>(exits.unit));
    const auto key_of = [&](Cell cell) {
        const Value value = to_plies(exits.unit, Cells<Cell>::value(cell));
        return key(value.outcome == Outcome::win, value.distance);
    };
    std::vector<std::uint32_t> counts(Cells<Cell>::top + 1);
    for (const std::uint32_t offset : late) ++counts[cells[offset]];
    const auto lists = counts.size() - std::ranges::count(counts, 0);
    compact = compact && lists * bytes_a_list + late.size() * sizeof(std::uint32_t) >
                             compact_bytes * cells.size();

    std::vector<std::uint32_t*> ends(counts.size());
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        if (counts[cell] == 0) continue;
        Offsets& list = lists_[key_of(cell)];
        if (!compact) list.resize(counts[cell]);
        ends[cell] = list.data();
    }
    if (!compact) {
        for (const std::uint32_t offset : late) *ends[cells[offset]]++ = offset;
        return;
    }
    low_bytes_.resize(cells.size());
    high_bytes_.resize(cells.size());
    for (const std::uint32_t offset : late) {
        low_bytes_[offset] = static_cast<std::uint8_t>(key_of(cells[offset]));
        high_bytes_[offset] = static_cast<std::uint8_t>(key_of(cells[offset]) >> 8);
    }
}

Offsets LateExits::take(bool wins, int distance) {
    const int wanted = key(wins, distance);
    auto list = lists_.extract(wanted);
    if (list.empty()) return {};
    if (low_bytes_.empty()) return std::move(list.mapped());

    Offsets found = find_all(low_bytes_, static_cast<std::uint8_t>(wanted));
    std::erase_if(found, [&](std::uint32_t offset) { return high_bytes_[offset] != wanted >> 8; });
    if (empty()) *this = {};
    return found;
}

template LateExits::LateExits(const Table<std::uint8_t>&, int, bool);
template LateExits::LateExits(const Table<std::uint16_t>&, int, bool);

}  // namespace moulin
