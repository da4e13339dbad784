#pragma once

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

#include "solver/tables/table.hpp"

namespace moulin {

/// Some positions of a slab, by their places in it.
using Offsets = std::vector<std::uint32_t>;

/// The places of the bytes that equal `wanted`.
[[nodiscard]] inline Offsets find_all(std::span<const Byte> bytes, Byte wanted) {
    Offsets found;
    for (std::size_t from = 0;; from = found.back() + 1) {
        const void* next = std::memchr(bytes.data() + from, wanted, bytes.size() - from);
        if (next == nullptr) return found;
        found.push_back(static_cast<const Byte*>(next) - bytes.data());
    }
}

/// The longest loss that the first pass settles: one of a single ply, or of no turn of the winner.
template <CellType Cell>
[[nodiscard]] constexpr Cell first_pass_loss(const Table<Cell>& exits) {
    return Cells<Cell>::loss(exits.unit == Unit::turns ? 0 : 1);
}

/// The positions of one slab whose best exit wins or loses in more than one ply, which happens
/// only with distances to the end. Each waits here for the pass of its exit's distance.
class LateExits {
public:
    /// The most memory, in bytes for each position of the slab, that the compact form takes.
    static constexpr int compact_bytes = 2;

    LateExits() = default;
    /// They are listed by value, at four bytes each. If `compact`, a slab whose lists would take
    /// more than `compact_bytes` keeps each position's value instead, and scans those.
    template <CellType Cell>
    LateExits(const Table<Cell>& exits, int slab, bool compact) {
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
        late.resize(found);

        const auto key_of = [&](Cell cell) {
            const Value value = to_plies(exits.unit, C::value(cell));
            return key(value.outcome == Outcome::win, value.distance);
        };
        std::vector<std::uint32_t> counts(C::top + 1);
        for (const std::uint32_t offset : late) ++counts[cells[offset]];
        const auto lists = counts.size() - std::ranges::count(counts, 0);
        compact = compact && lists * bytes_a_list + found * sizeof(std::uint32_t) >
                                 compact_bytes * cells.size();

        std::vector<std::uint32_t*> ends(counts.size());
        for (std::size_t cell = 0; cell < counts.size(); ++cell) {
            if (counts[cell] == 0) continue;
            ends[cell] =
                lists_.emplace(key_of(cell), compact ? 0 : counts[cell]).first->second.data();
        }
        if (!compact) {
            for (const std::uint32_t offset : late) *ends[cells[offset]]++ = offset;
            return;
        }
        low_bytes_.resize(cells.size());
        high_bytes_.resize(cells.size());
        for (const std::uint32_t offset : late) {
            low_bytes_[offset] = static_cast<Byte>(key_of(cells[offset]));
            high_bytes_[offset] = static_cast<Byte>(key_of(cells[offset]) >> 8);
        }
    }

    /// Whether all have been taken.
    [[nodiscard]] bool empty() const { return lists_.empty(); }
    [[nodiscard]] bool has(bool wins, int distance) const {
        return lists_.contains(key(wins, distance));
    }
    [[nodiscard]] Offsets take(bool wins, int distance) {
        const int wanted = key(wins, distance);
        auto list = lists_.extract(wanted);
        if (list.empty()) return {};
        if (low_bytes_.empty()) return std::move(list.mapped());

        Offsets found = find_all(low_bytes_, static_cast<Byte>(wanted));
        std::erase_if(found, [&](std::uint32_t at) { return high_bytes_[at] != wanted >> 8; });
        if (empty()) *this = {};
        return found;
    }

private:
    static constexpr std::size_t bytes_a_list = 128;  // The overhead of one.

    static_assert(2 * Cells<std::uint16_t>::max_distance < 1 << 16, "two bytes hold a key");
    [[nodiscard]] static int key(bool wins, int distance) { return 2 * distance + (wins ? 1 : 0); }

    std::map<int, Offsets> lists_;  // By key. In the compact form each list is empty.
    // The compact form has each position's key. The bytes are apart so that memchr can scan them.
    std::vector<Byte> low_bytes_;
    std::vector<Byte> high_bytes_;
};

}  // namespace moulin
