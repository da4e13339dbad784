#include "db/database_reader.hpp"

#include <utility>

namespace moulin {

DatabaseReader::DatabaseReader(std::shared_ptr<const Storage> source, std::size_t cache_bytes)
    : storage(std::move(source)),
      manifest(read_manifest(*storage)),
      graph(manifest.rules),
      fingerprint_(fingerprint(manifest.rules)),
      layout_(manifest.rules.board),
      cache_(cache_bytes),
      current_(sector_slots) {}

const DatabaseReader::OpenSector& DatabaseReader::open(Sector sector) {
    if (!graph.contains(sector)) throw InputError("the game has no sector " + to_string(sector));
    const OpenSector* known = if_open(sector);
    return known != nullptr ? *known : reopen(sector);
}

const DatabaseReader::OpenSector& DatabaseReader::reopen(Sector sector) {
    SectorReader file(*storage, fingerprint_, {layout_, sector});
    if (manifest.distances && !file.head().distances) {
        throw DatabaseError(Fault::no_distances, file.path(),
                            "it holds values only, unlike the database as it was opened");
    }
    const std::lock_guard lock(mutex_);
    const OpenSector* known = if_open(sector);
    if (known != nullptr && serialise(known->head()) == serialise(file.head())) return *known;
    std::vector<Value> answers = file.values();
    for (Value& value : answers) value = manifest.as_read(value);
    opened_.push_back({std::move(file), opened_.size() + 1, std::move(answers)});
    current_[slot_of(sector)].store(&opened_.back(), std::memory_order_release);
    return opened_.back();
}

bool DatabaseReader::reopen_derived() {
    bool changed = false;
    for (const Sector sector : graph.sectors()) {
        const OpenSector* known = if_open(sector);
        if (known != nullptr && known->head().derived && &reopen(sector) != known) changed = true;
    }
    return changed;
}

BlockCache::Block DatabaseReader::decode(Place place) {
    std::unique_lock lock(mutex_);
    if (idle_decoders_.empty()) idle_decoders_.emplace_back(manifest.rules.board, layout_);
    BlockDecoder decoder = std::move(idle_decoders_.back());
    idle_decoders_.pop_back();
    lock.unlock();

    auto symbols = std::make_shared<SymbolBlock>(place.sector->values().size());
    const auto file = storage->open(sector_file(place.sector->index().sector()));
    place.sector->read_block(*file, place.block(), decoder, *symbols);
    cache_.insert(place.block_key(), symbols);

    lock.lock();
    idle_decoders_.push_back(std::move(decoder));
    return symbols;
}

/// Moves the cursor to the place's block. False if the sector is derived.
bool DatabaseReader::seek(Place& place, Cursor& cursor) {
    while (cursor.key != place.block_key()) {
        if (place.sector->head().derived) return false;
        try {
            BlockCache::Block found = cache_.find(place.block_key());
            cursor = {place.block_key(), found ? std::move(found) : decode(place)};
        } catch (const DatabaseError&) {
            // A repack may have replaced the file since it was opened.
            const OpenSector& now = reopen(place.sector->index().sector());
            if (&now == place.sector) throw;
            place.sector = &now;
        }
    }
    return true;
}

std::optional<Value> DatabaseReader::read(Place place, Cursor& cursor) {
    if (!seek(place, cursor)) return std::nullopt;
    return place.sector->answer((*cursor.block)[place.within_block()]);
}

std::vector<Value> DatabaseReader::read_onwards(Place place) {
    Cursor cursor;
    if (!seek(place, cursor)) return {};
    std::vector<Value> values(cursor.block->size());
    cursor.block->for_each([&values, &sector = *place.sector](std::size_t at, Symbol symbol) {
        values[at] = sector.answer(symbol);
    });
    values.erase(values.begin(), values.begin() + static_cast<int>(place.within_block()));
    return values;
}

void DatabaseReader::announce_heads(std::span<const Sector> sectors) const {
    if (!storage->wants_hints()) return;
    std::vector<ByteRange> ranges;
    for (const Sector sector : sectors) {
        if (!graph.contains(sector) || if_open(sector) != nullptr) continue;
        ranges.push_back({sector_file(sector), 0, SectorHead::fixed_size});
    }
    if (!ranges.empty()) storage->prefetch(ranges);
}

void DatabaseReader::announce_blocks(std::span<const std::uint64_t> keys) {
    if (!storage->wants_hints()) return;
    std::vector<ByteRange> ranges;
    for (const std::uint64_t key : keys) {
        if (cache_.find(key)) continue;
        const std::lock_guard lock(mutex_);
        ranges.push_back(opened_[(key >> 32) - 1].range_of(static_cast<std::uint32_t>(key)));
    }
    if (!ranges.empty()) storage->prefetch(ranges);
}

}  // namespace moulin
