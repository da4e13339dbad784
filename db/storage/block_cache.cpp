#include "db/storage/block_cache.hpp"

#include <utility>

namespace moulin {
namespace {

std::size_t cost(const BlockCache::Block& block) {
    constexpr std::size_t bookkeeping = 256;
    return block->memory() + bookkeeping;
}

}  // namespace

void BlockCache::Shard::add(std::uint64_t key, Block block) {
    oldest_first.push_back(key);
    if (2 * oldest_first.size() > slots.size()) {
        for (Slot& old : std::exchange(slots, std::vector<Slot>(2 * slots.size()))) {
            if (old.codes != nullptr) slot_for(old.key) = std::move(old);
        }
    }
    bytes += cost(block);
    const std::uint8_t* const codes = block->codes().data();
    slot_for(key) = {key, codes, std::move(block)};
}

void BlockCache::Shard::erase(Slot& slot) {
    bytes -= cost(slot.block);
    slot = {};
    // Reinsert the keys that follow, since their probes may have passed through this slot.
    for (std::size_t at = after(&slot - slots.data()); slots[at].codes != nullptr; at = after(at)) {
        Slot moved = std::exchange(slots[at], {});
        Slot& place = slot_for(moved.key);
        place = std::move(moved);
    }
}

BlockCache::Block BlockCache::find(std::uint64_t key) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    Slot& slot = shard.slot_for(key);
    slot.used = slot.codes != nullptr;
    return slot.block;
}

void BlockCache::insert(std::uint64_t key, Block block) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    const std::size_t added = cost(block);
    if (added > shard_budget_ || shard.slot_for(key).codes != nullptr) return;
    while (shard.bytes + added > shard_budget_) {
        Slot& oldest = shard.slot_for(shard.oldest_first.front());
        if (std::exchange(oldest.used, false)) {
            shard.oldest_first.push_back(oldest.key);
        } else {
            shard.erase(oldest);
        }
        shard.oldest_first.pop_front();
    }
    shard.add(key, std::move(block));
}

std::size_t BlockCache::bytes() {
    std::size_t sum = 0;
    for (Shard& shard : shards_) {
        const std::lock_guard lock(shard.mutex);
        sum += shard.bytes;
    }
    return sum;
}

}  // namespace moulin
