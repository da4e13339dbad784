#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "db/error.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "db/storage/block_cache.hpp"
#include "indexing/sector_index.hpp"

namespace moulin {

/// Reads the values that a database's files hold, through a cache. Safe for many threads.
class StoredValues {
public:
    /// A sector as its file was when it was opened. It lives as long as the StoredValues.
    struct Open {
        std::uint64_t number;       ///< Tells its blocks from all others in the cache.
        std::vector<Value> values;  ///< By symbol, with distances only if the database has them.
        SectorReader reader;
    };

    /// Where a position's value is.
    struct Place {
        const Open* sector;
        std::uint64_t index;

        [[nodiscard]] std::uint64_t block() const {
            return index >> sector->reader.head().block_shift;
        }
        [[nodiscard]] std::size_t within_block() const {
            return index - sector->reader.head().first_position(block());
        }
        /// The block's key in the cache.
        [[nodiscard]] std::uint64_t block_key() const { return sector->number << 32 | block(); }
    };

    /// The block that was used last, so that consecutive reads in it skip the cache.
    struct Cursor {
        std::uint64_t key = 0;
        BlockCache::Block block;
    };

    StoredValues(std::shared_ptr<const Storage> storage, const Manifest& manifest,
                 std::size_t cache_bytes);

    /// The sector must be one of the game's. Throws DatabaseError.
    [[nodiscard]] const Open& open(Sector sector) {
        const Open* known = current_[slot_of(sector)].load(std::memory_order_acquire);
        return known != nullptr ? *known : reopen(sector);
    }

    [[nodiscard]] bool is_open(Sector sector) const {
        return current_[slot_of(sector)].load(std::memory_order_acquire) != nullptr;
    }

    /// Reads the heads of the open derived sectors again. True if a repack has changed one.
    bool reopen_derived();

    /// Opens the position's sector. Throws DatabaseError.
    [[nodiscard]] Place place_of(const Position& position) {
        const Open& sector = open(sector_of(position));
        return {&sector, sector.reader.index().index(position)};
    }

    /// None if the sector is derived. Throws DatabaseError.
    [[nodiscard]] std::optional<Value> read(Place place, Cursor& cursor);
    [[nodiscard]] std::optional<Value> read(const Open& sector, std::uint64_t index,
                                            Cursor& cursor) {
        return read({&sector, index}, cursor);
    }
    /// The values from that place to the end of its block, far faster than one by one. None if the
    /// sector is derived, or its file has just been replaced.
    [[nodiscard]] std::vector<Value> read_onwards(Place place);
    /// Null unless the block is in the cache.
    [[nodiscard]] const Value* cached(Place place) {
        const std::uint32_t symbol = cache_.symbol(place.block_key(), place.within_block());
        return symbol == BlockCache::absent ? nullptr : &value_of(*place.sector, symbol);
    }

    /// What `read` would ask of the storage; none if the sector is derived or the block is cached.
    [[nodiscard]] std::optional<ByteRange> missing(Place place);

private:
    const Open& reopen(Sector sector);
    BlockCache::Block decode(const Open& sector, std::uint64_t block);

    [[nodiscard]] static const Value& value_of(const Open& sector, std::uint32_t symbol) {
        if (symbol >= sector.values.size()) throw unlisted_value(sector);
        return sector.values[symbol];
    }
    [[nodiscard]] static DatabaseError unlisted_value(const Open& sector);

    std::shared_ptr<const Storage> storage_;
    std::uint64_t fingerprint_;
    bool distances_;
    Board board_;
    Layout layout_;
    BlockCache cache_;
    std::vector<std::atomic<const Open*>> current_;

    std::mutex mutex_;  // Guards the two lists below.
    std::vector<std::unique_ptr<Open>> opened_;
    std::vector<BlockDecoder> idle_decoders_;
};

}  // namespace moulin
