#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "db/search/search_results.hpp"
#include "db/storage/block_cache.hpp"
#include "game/moves.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

/// Reads the values that a database's files hold, through a cache. The copies of a Database share
/// one. Safe for many threads. A fault in a file is thrown as a DatabaseError.
class DatabaseReader {
public:
    /// A sector as its file was when it was opened. It lives as long as the reader.
    struct OpenSector : SectorReader {
        std::uint64_t number;        ///< Counting from 1, in the order of opening.
        std::vector<Value> answers;  ///< By symbol, with distances only if the database has them.

        [[nodiscard]] const Value& answer(std::uint32_t symbol) const {
            if (symbol >= answers.size()) throw unlisted_value();
            return answers[symbol];
        }
    };

    /// Where a position's value is.
    struct Place {
        const OpenSector* sector;
        std::uint64_t index;

        [[nodiscard]] std::uint64_t block() const { return index >> sector->head().block_shift; }
        [[nodiscard]] std::size_t within_block() const {
            return index - sector->head().first_position(block());
        }
        /// Tells the block from all others of the database.
        [[nodiscard]] std::uint64_t block_key() const { return sector->number << 32 | block(); }
    };

    /// The block that was used last, so that consecutive reads in it skip the cache.
    struct Cursor {
        std::uint64_t key = 0;
        BlockCache::Block block;
    };

    DatabaseReader(std::shared_ptr<const Storage> source, std::size_t cache_bytes);

    /// The value of a finished game, which needs no file.
    [[nodiscard]] std::optional<Value> finished(const Position& position) const {
        const auto ending = ending_on_board(manifest.rules, position);
        return ending ? std::optional(Value{ending->outcome, 0}) : std::nullopt;
    }

    /// Throws InputError if the game has no such sector.
    const OpenSector& open(Sector sector);
    /// Null unless the sector, which must be one of the game's, has been opened.
    [[nodiscard]] const OpenSector* if_open(Sector sector) const {
        return current_[slot_of(sector)].load(std::memory_order_acquire);
    }
    [[nodiscard]] bool is_derived(Sector sector) { return open(sector).head().derived; }
    /// Reads the heads of the open derived sectors again. True if a repack has changed one.
    bool reopen_derived();

    /// The position must be possible, and its game not over.
    [[nodiscard]] Place place_of(const Position& position) {
        const OpenSector* sector = if_open(sector_of(position));
        if (sector == nullptr) sector = &open(sector_of(position));
        return {sector, sector->index().index(position)};
    }
    /// Null unless the block is in the cache.
    [[nodiscard]] const Value* cached(Place place) {
        const std::uint32_t symbol = cache_.symbol(place.block_key(), place.within_block());
        return symbol == BlockCache::absent ? nullptr : &place.sector->answer(symbol);
    }
    /// None if the sector is derived.
    [[nodiscard]] std::optional<Value> read(Place place, Cursor& cursor);
    /// The values from that place to the end of its block, far faster than one by one. None if the
    /// sector is derived.
    [[nodiscard]] std::vector<Value> read_onwards(Place place);

    /// These tell a storage that wants hints what is read next, less what is at hand already.
    void announce_heads(std::span<const Sector> sectors) const;
    void announce_blocks(std::span<const std::uint64_t> keys);

    const std::shared_ptr<const Storage> storage;
    const Manifest manifest;
    const SectorGraph graph;
    SearchResults results;

private:
    const OpenSector& reopen(Sector sector);
    bool seek(Place& place, Cursor& cursor);
    BlockCache::Block decode(Place place);

    const std::uint64_t fingerprint_;
    const Layout layout_;
    BlockCache cache_;
    std::vector<std::atomic<const OpenSector*>> current_;  // By slot.

    std::mutex mutex_;  // Guards the two lists below.
    std::deque<OpenSector> opened_;
    std::vector<BlockDecoder> idle_decoders_;
};

}  // namespace moulin
