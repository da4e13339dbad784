#include "indexing/sector_index.hpp"

#include <algorithm>
#include <cassert>

namespace moulin {

SectorIndex::SectorIndex(const Layout& layout, Sector sector) : layout_(&layout), sector_(sector) {
    std::vector<std::uint32_t> sizes;
    for (const Layout::Profile& profile : layout.profiles()) {
        Groups& groups = groups_.emplace_back();
        std::uint32_t size = 0;
        for (int stones = 0; stones <= max_key_points; ++stones) {
            const Shape shape{sector.mover - stones, sector.opponent - profile.stones};
            groups[stones] = {size, static_cast<std::uint32_t>(layout.lanes(shape).size())};
            size += profile.rows[stones] * groups[stones].width;
        }
        sizes.push_back(size);
    }
    starts_.push_back(0);
    for (const KeyClass& key_class : layout.classes()) {
        if (count_bits(key_class.key) > sector.opponent) break;
        starts_.push_back(starts_.back() + sizes[key_class.profile]);
    }
}

std::vector<int> SectorIndex::slabs() const {
    std::vector<int> found;
    for (int slab = 0; slab < slab_count(); ++slab) {
        if (size(slab) > 0) found.push_back(slab);
    }
    return found;
}

int SectorIndex::slab_of(std::uint64_t index) const {
    assert(index < size());
    return static_cast<int>(std::ranges::upper_bound(starts_, index) - starts_.begin() - 1);
}

Position SectorIndex::position(std::uint64_t index) const {
    const int slab = slab_of(index);
    const auto [mover, lane] = stones_at(slab, static_cast<std::uint32_t>(index - starts_[slab]));
    const KeyBits opponent = layout_->classes()[slab].key;
    return {{layout_->join(split_bits(mover, lane.mover)), sector_.hand_mover},
            {layout_->join(split_bits(opponent, lane.opponent)), sector_.hand_opponent}};
}

}  // namespace moulin
