#include "db/block_cache.hpp"

#include <utility>

namespace moulin {
namespace {

std::size_t cost(const BlockCache::Block& block) {
    constexpr std::size_t bookkeeping = 256;
    return block->memory() + bookkeeping;
}

}  // namespace

BlockCache::Block BlockCache::find(std::uint64_t key) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.places.find(key);
    if (found == shard.places.end()) return nullptr;
    shard.newest_first.splice(shard.newest_first.begin(), shard.newest_first, found->second);
    return found->second->second;
}

void BlockCache::insert(std::uint64_t key, Block block) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    if (shard.places.contains(key)) return;  // Another thread was quicker.
    const std::size_t added = cost(block);
    shard.newest_first.emplace_front(key, std::move(block));
    shard.bytes += added;
    shard.places.emplace(key, shard.newest_first.begin());
    while (shard.bytes > shard_budget_) {
        const auto& [oldest_key, oldest] = shard.newest_first.back();
        shard.bytes -= cost(oldest);
        shard.places.erase(oldest_key);
        shard.newest_first.pop_back();
    }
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
