#include "analysis/block_budget.hpp"

#include <algorithm>

#include "db/blocks.hpp"

namespace moulin {

void BlockBudget::exempt(std::span<const Position> positions) {
    for (const std::uint64_t block : Blocks(database_).needed_for(positions)) paid_.insert(block);
}

bool BlockBudget::admit(std::span<const Position> positions) {
    return Blocks(database_).visit(positions, [&](std::span<const std::uint64_t> blocks) {
        const auto is_new = [&](std::uint64_t block) { return !paid_.contains(block); };
        const auto cost = static_cast<std::uint64_t>(std::ranges::count_if(blocks, is_new));
        if (cost > left_) {
            ran_out_ = true;
            return false;
        }
        left_ -= cost;
        paid_.insert(blocks.begin(), blocks.end());
        return true;
    });
}

}  // namespace moulin
