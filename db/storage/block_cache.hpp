#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "db/codec/symbols.hpp"

namespace moulin {

/// Decoded blocks, up to a number of bytes. Safe for many threads.
///
/// Blocks leave in the order they came, but one that was used meanwhile goes round again. So a hit
/// only sets a flag, and need not reorder a list.
class BlockCache {
public:
    using Block = std::shared_ptr<const SymbolBlock>;
    /// No symbol. An std::optional would pass through memory, and slow a probe by a fifth.
    static constexpr std::uint32_t absent = 1U << 16;

    explicit BlockCache(std::size_t bytes) : shard_budget_(bytes / shard_count) {}

    /// Null if it is not here.
    [[nodiscard]] Block find(std::uint64_t key);
    /// One symbol of a block, or `absent`. This waits for less memory than `find` does.
    [[nodiscard]] std::uint32_t symbol(std::uint64_t key, std::size_t place) {
        Shard& shard = shard_of(key);
        const std::lock_guard lock(shard.mutex);
        Slot& slot = shard.slot_for(key);
        if (slot.codes == nullptr) return absent;
        if (!slot.used) slot.used = true;
        const unsigned code = slot.codes[place / 4] >> place % 4 * 2 & 3U;
        return code == SymbolBlock::escape ? (*slot.block)[place] : code;
    }
    void insert(std::uint64_t key, Block block);
    [[nodiscard]] std::size_t bytes();

private:
    static constexpr std::size_t shard_count = 8;  // So that threads seldom wait for each other.

    struct Slot {
        std::uint64_t key = 0;
        const std::uint8_t* codes = nullptr;  // The block's; null if the slot is free.
        Block block;
        bool used = false;
    };

    /// A hash table with linear probing, in which finding a key mostly takes one line of memory.
    struct Shard {
        [[nodiscard]] std::size_t after(std::size_t at) const {
            return (at + 1) & (slots.size() - 1);
        }
        /// The slot that holds the key, or else the free slot where it would go.
        [[nodiscard]] Slot& slot_for(std::uint64_t key) {
            std::size_t at = (key * 0x9E3779B97F4A7C15 >> 32) & (slots.size() - 1);
            while (slots[at].key != key && slots[at].codes != nullptr) at = after(at);
            return slots[at];
        }
        void add(std::uint64_t key, Block block);
        void erase(Slot& slot);

        std::mutex mutex;
        std::vector<Slot> slots = std::vector<Slot>(8);  // A power of two, and at most half full.
        std::deque<std::uint64_t> oldest_first;
        std::size_t bytes = 0;
    };

    [[nodiscard]] Shard& shard_of(std::uint64_t key) {
        return shards_[(key ^ key >> 32) % shard_count];
    }

    std::size_t shard_budget_;
    std::array<Shard, shard_count> shards_;
};

}  // namespace moulin
