#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "indexing/sector_index.hpp"

namespace moulin {

/// A row whose key stones are symmetric in themselves stands for fewer boards than the others, and
/// holds some symmetry classes more than once.
struct RowSymmetry {
    int symmetries = 1;      ///< Those that leave its key stones in place, with the identity.
    std::vector<int> first;  ///< For each lane, the first that is of its class,
    std::vector<std::uint8_t> repeated;  ///< and whether that is an earlier one.
};

/// Finds such rows within one slab.
class SymmetricRows {
public:
    /// The layout must outlive it.
    SymmetricRows(const Layout& layout, int slab)
        : layout_(layout), stabiliser_(layout.classes()[slab].stabiliser) {}

    /// False for most slabs.
    [[nodiscard]] bool may_have_any() const { return stabiliser_.size() > 1; }
    /// Null if the row is not symmetric.
    [[nodiscard]] const RowSymmetry* find(const Row& row) {
        kept_.clear();
        for (const int symmetry : stabiliser_) {
            if (layout_.key_image(symmetry, row.mover) == row.mover) kept_.push_back(symmetry);
        }
        if (kept_.size() == 1) return nullptr;
        RowSymmetry& found = known_[{row.shape.mover, kept_}];
        if (!found.repeated.empty()) return &found;
        found.symmetries = static_cast<int>(kept_.size());
        for (const Lane lane : row.lanes) {
            int& first = found.first.emplace_back(max_row_width);
            for (const int symmetry : kept_) {
                first = std::min(first, layout_.lane_rank(layout_.lane_image(symmetry, lane)));
            }
            found.repeated.push_back(first < layout_.lane_rank(lane));
        }
        return &found;
    }

private:
    const Layout& layout_;
    const std::vector<std::uint8_t>& stabiliser_;
    std::vector<int> kept_;
    std::map<std::pair<int, std::vector<int>>, RowSymmetry> known_;
};

/// Calls visit(position, index) for the first position of each symmetry class, with White to move.
/// With `repeats`, it does so for every position of the index.
template <class Visit>
void for_each_class_of(const SectorIndex& index, Visit visit, bool repeats = false) {
    const Layout& layout = index.layout();
    Position position = counts_of(index.sector());
    for (const int slab : index.slabs()) {
        SymmetricRows rows(layout, slab);
        index.for_each_row(slab, [&](const Row& row) {
            const RowSymmetry* symmetry = repeats ? nullptr : rows.find(row);
            for (std::size_t at = 0; at < row.width; ++at) {
                if (symmetry != nullptr && symmetry->repeated[at] != 0) continue;
                position.mover.stones = layout.join(split_bits(row.mover, row.lanes[at].mover));
                position.opponent.stones =
                    layout.join(split_bits(row.opponent, row.lanes[at].opponent));
                visit(std::as_const(position), row.start + at);
            }
        });
    }
}

}  // namespace moulin
