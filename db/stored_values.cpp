#include "db/stored_values.hpp"

#include <utility>

#include "db/error.hpp"

namespace moulin {

StoredValues::StoredValues(std::shared_ptr<const Storage> storage, const Manifest& manifest,
                           std::size_t cache_bytes)
    : storage_(std::move(storage)),
      fingerprint_(fingerprint(manifest.rules)),
      distances_(manifest.distances),
      board_(manifest.rules.board),
      layout_(board_),
      cache_(cache_bytes),
      current_(sector_slots) {}

const StoredValues::Open& StoredValues::reopen(Sector sector) {
    SectorReader reader(*storage_, fingerprint_, {layout_, sector});
    if (distances_ && !reader.head().distances) {
        throw DatabaseError(Fault::no_distances, reader.path(),
                            "it holds values only, unlike the database as it was opened");
    }
    const std::lock_guard lock(mutex_);
    std::atomic<const Open*>& current = current_[slot_of(sector)];
    const Open* known = current.load();
    if (known != nullptr && serialise(known->reader.head()) == serialise(reader.head())) {
        return *known;
    }
    std::vector<Value> values = reader.values();
    for (Value& value : values) value.distance = distances_ ? value.distance : 0;
    opened_.push_back(
        std::make_unique<Open>(Open{opened_.size() + 1, std::move(values), std::move(reader)}));
    current.store(opened_.back().get(), std::memory_order_release);
    return *opened_.back();
}

BlockCache::Block StoredValues::decode(const Open& sector, std::uint64_t block) {
    std::unique_lock lock(mutex_);
    if (idle_decoders_.empty()) idle_decoders_.emplace_back(board_, layout_);
    BlockDecoder decoder = std::move(idle_decoders_.back());
    idle_decoders_.pop_back();
    lock.unlock();

    auto symbols = std::make_shared<SymbolBlock>(sector.reader.values().size());
    const auto file = storage_->open(sector_file(sector.reader.index().sector()));
    sector.reader.read_block(*file, block, decoder, *symbols);

    lock.lock();
    idle_decoders_.push_back(std::move(decoder));
    return symbols;
}

bool StoredValues::reopen_derived() {
    bool changed = false;
    for (const std::atomic<const Open*>& current : current_) {
        const Open* known = current.load(std::memory_order_acquire);
        if (known == nullptr || !known->reader.head().derived) continue;
        if (&reopen(known->reader.index().sector()) != known) changed = true;
    }
    return changed;
}

std::optional<ByteRange> StoredValues::missing(Place place) {
    if (place.sector->reader.head().derived || cache_.find(place.block_key())) return std::nullopt;
    return place.sector->reader.range_of(place.block());
}

std::optional<Value> StoredValues::read(Place place, Cursor& cursor) {
    const Open& sector = *place.sector;
    if (sector.reader.head().derived) return std::nullopt;
    const std::uint64_t key = place.block_key();
    if (cursor.key != key) {
        BlockCache::Block found = cache_.find(key);
        if (!found) {
            try {
                found = decode(sector, place.block());
            } catch (const DatabaseError&) {
                // A repack may have replaced the file since it was opened.
                const Open& now = reopen(sector.reader.index().sector());
                if (&now == &sector) throw;
                return read(now, place.index, cursor);
            }
            cache_.insert(key, found);
        }
        cursor = {key, std::move(found)};
    }
    return value_of(sector, (*cursor.block)[place.within_block()]);
}

std::vector<Value> StoredValues::read_onwards(Place place) {
    Cursor cursor;
    if (!read(place, cursor) || cursor.key != place.block_key()) return {};
    std::vector<Value> values(cursor.block->size());
    cursor.block->for_each(
        [&](std::size_t at, Symbol symbol) { values[at] = value_of(*place.sector, symbol); });
    values.erase(values.begin(),
                 values.begin() + static_cast<std::ptrdiff_t>(place.within_block()));
    return values;
}

DatabaseError StoredValues::unlisted_value(const Open& sector) {
    return damage(sector.reader.path(), "a block holds a value that its head does not list");
}

}  // namespace moulin
