#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "indexing/sector_index.hpp"

namespace moulin {

/// A row whose key stones are symmetric in themselves stands for fewer boards than the others, and
/// holds some symmetry classes more than once.
struct RowSymmetry {
    int symmetries = 1;  ///< Those that leave its key stones in place, with the identity.
    /// For each lane, whether an earlier lane is of the same class.
    std::vector<std::uint8_t> repeated;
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
    [[nodiscard]] const RowSymmetry* find(const Row& row);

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
        const KeyBits opponent = layout.classes()[slab].key;
        index.for_each_row(slab, [&](const Row& row) {
            const RowSymmetry* symmetry = repeats ? nullptr : rows.find(row);
            const std::span<const Lane> lanes = layout.lanes(row.shape);
            for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
                if (symmetry != nullptr && symmetry->repeated[lane] != 0) continue;
                position.mover.stones = layout.join(split_bits(row.mover, lanes[lane].mover));
                position.opponent.stones = layout.join(split_bits(opponent, lanes[lane].opponent));
                visit(std::as_const(position), index.start(slab) + row.offset + lane);
            }
        });
    }
}

}  // namespace moulin
