#pragma once

#include <map>
#include <utility>
#include <vector>

#include "solver/tables/table.hpp"

namespace moulin {

/// Some positions of a slab, by their places in it.
using Offsets = std::vector<std::uint32_t>;

/// The longest loss that the first pass settles: one of a single ply, or of no turn of the winner.
template <CellType Cell>
[[nodiscard]] constexpr Cell first_pass_loss(const Table<Cell>& exits) {
    return Cells<Cell>::loss(exits.unit == Unit::turns ? 0 : 1);
}

/// The positions of one slab whose best exit wins or loses in more than one ply, which happens
/// only with distances to the end. Each waits here for the pass of its exit's distance.
class LateExits {
public:
    /// The memory that it takes, in bytes for each such position.
    static constexpr int compact_bytes = sizeof(std::uint16_t);

    LateExits() = default;
    template <CellType Cell>
    LateExits(const Table<Cell>& exits, int slab) {
        using C = Cells<Cell>;
        const std::span<const Cell> cells = exits.slab(slab);
        const Cell early_loss = first_pass_loss(exits);
        Offsets late(cells.size());
        std::size_t found = 0;
        for (std::uint32_t offset = 0; offset < cells.size(); ++offset) {  // With no branch.
            const Cell exit = cells[offset];
            late[found] = offset;
            found += (exit > early_loss) & (exit != C::draw) & (exit < C::win(1));
        }

        std::vector<List*> by_cell(C::top + 1);
        for (const std::uint32_t offset : std::span(late).first(found)) {
            List*& list = by_cell[cells[offset]];
            if (list == nullptr) {
                const Value value = to_plies(exits.unit, C::value(cells[offset]));
                list = &lists_[{value.outcome == Outcome::win, value.distance}];
            }
            std::uint32_t gap = offset - std::exchange(list->last, offset);
            for (; gap >= skip; gap -= skip) list->gaps.push_back(skip);
            list->gaps.push_back(gap);
        }
        for (auto& [value, list] : lists_) list.gaps.shrink_to_fit();
    }

    /// Whether all have been taken.
    [[nodiscard]] bool empty() const { return lists_.empty(); }
    [[nodiscard]] bool has(bool wins, int distance) const {
        return lists_.contains({wins, distance});
    }
    [[nodiscard]] Offsets take(bool wins, int distance) {
        const auto list = lists_.extract({wins, distance});
        if (list.empty()) return {};
        Offsets found;
        found.reserve(list.mapped().gaps.size());
        for (std::uint32_t offset = 0; const std::uint16_t gap : list.mapped().gaps) {
            offset += gap;
            if (gap != skip) found.push_back(offset);
        }
        return found;
    }

private:
    static constexpr std::uint16_t skip = UINT16_MAX;  // A gap that leads to no position.

    /// Offsets in half the room: each as its gap from the one before.
    struct List {
        std::vector<std::uint16_t> gaps;
        std::uint32_t last = 0;
    };
    std::map<std::pair<bool, int>, List> lists_;
};

}  // namespace moulin
