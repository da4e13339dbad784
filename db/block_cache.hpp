#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "db/symbols.hpp"

namespace moulin {

/// The most recently used decoded blocks, up to a number of bytes. Safe for many threads.
class BlockCache {
public:
    using Block = std::shared_ptr<const SymbolBlock>;

    explicit BlockCache(std::size_t bytes) : shard_budget_(bytes / shard_count) {}

    /// Null if it is not here.
    [[nodiscard]] Block find(std::uint64_t key);
    void insert(std::uint64_t key, Block block);
    [[nodiscard]] std::size_t bytes();

private:
    static constexpr std::size_t shard_count = 8;  // So that threads seldom wait for each other.

    struct Shard {
        using Entries = std::list<std::pair<std::uint64_t, Block>>;
        std::mutex mutex;
        Entries newest_first;
        std::unordered_map<std::uint64_t, Entries::iterator> places;
        std::size_t bytes = 0;
    };

    [[nodiscard]] Shard& shard_of(std::uint64_t key) {
        return shards_[(key ^ key >> 32) % shard_count];
    }

    std::size_t shard_budget_;
    std::array<Shard, shard_count> shards_;
};

}  // namespace moulin
