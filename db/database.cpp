#include "db/database.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "db/blocks.hpp"
#include "db/database_reader.hpp"
#include "db/format/chains.hpp"
#include "db/search/ban_search.hpp"
#include "db/search/sector_tables.hpp"
#include "db/storage/folder_storage.hpp"
#include "indexing/symmetric_rows.hpp"

namespace moulin {
namespace {

struct Request {
    const StoredValues::Open* sector;
    std::uint64_t index;
    std::size_t place;  ///< In the batch.
};

/// A radix sort on the few bits that tell blocks apart; comparing takes three times as long.
void sort_by_block(std::vector<Request>& requests) {
    constexpr int digit_bits = 8;
    constexpr std::uint64_t digits = 1 << digit_bits;
    const auto key = [](const Request& request) {
        return request.sector->number << 32 | request.index / SymbolBlock::digest_piece;
    };
    std::uint64_t varying = 0;
    for (const Request& request : requests) varying |= key(request) ^ key(requests.front());

    std::vector<Request> sorted(requests.size());
    for (int shift = 0; shift < 64; shift += digit_bits) {
        if ((varying >> shift) % digits == 0) continue;
        const auto digit = [&](const Request& request) { return (key(request) >> shift) % digits; };
        std::array<std::size_t, digits> starts{};
        for (const Request& request : requests) ++starts[digit(request)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
        for (const Request& request : requests) sorted[starts[digit(request)]++] = request;
        requests.swap(sorted);
    }
}

}  // namespace

struct Database::Tables {
    SectorTables by_sector;
};

Database::Database(const std::filesystem::path& folder, std::size_t cache_bytes)
    : Database(std::make_shared<FolderStorage>(folder), cache_bytes) {}

Database::Database(const std::shared_ptr<const Storage>& storage, std::size_t cache_bytes)
    : reader_(std::make_shared<Reader>(storage, cache_bytes)) {}

const std::filesystem::path& Database::folder() const {
    return reader_->storage->location();
}

const Rules& Database::rules() const {
    return reader_->manifest.rules;
}

const SectorGraph& Database::graph() const {
    return reader_->graph;
}

bool Database::has_distances() const {
    return reader_->manifest.distances;
}

void Database::require_distances(const std::string& purpose) const {
    if (!has_distances()) throw lacks_distances(folder(), purpose);
}

bool Database::is_solved(Sector sector) const {
    return graph().contains(sector) && reader_->storage->contains(sector_file(sector));
}

SectorSummary Database::summary(Sector sector) const {
    return reader_->open(sector).reader.head().summary;
}

Value Database::lookup(const Position& position) const {
    pass_checkpoint();
    graph().check(position);
    if (const auto value = reader_->finished(position)) return *value;
    if (position.has_ban()) {
        BanSearch::Hint hint;
        const Blocks blocks(*this);
        if (blocks.prefetches())
            hint = [&](std::span<const Position> next) { blocks.prefetch(next); };
        const auto stored = [this](const Position& next) { return lookup(next); };
        return BanSearch(reader_->manifest, stored, hint).value(position);
    }
    if (const auto value = held_value(position)) return *value;
    const StoredValues::Place place = reader_->stored.place_of(position);
    if (const Value* value = reader_->stored.cached(place)) return *value;
    StoredValues::Cursor cursor;
    const auto value = reader_->stored.read(place, cursor);
    return value ? *value : reader_->derived.value(position);
}

std::vector<Value> Database::lookup(std::span<const Position> positions) const {
    Blocks(*this).prefetch(positions);
    std::vector<Value> values(positions.size());
    std::vector<Request> requests;
    requests.reserve(positions.size());
    for (std::size_t place = 0; place < positions.size(); ++place) {
        const Position& position = positions[place];
        graph().check(position);
        if (const auto value = reader_->finished(position)) {
            values[place] = *value;
            continue;
        }
        if (const auto value = position.has_ban() ? lookup(position) : held_value(position)) {
            values[place] = *value;
            continue;
        }
        const StoredValues::Open& sector = reader_->stored.open(sector_of(position));
        requests.push_back({&sector, sector.reader.index().index(position), place});
    }
    sort_by_block(requests);
    StoredValues::Cursor cursor;
    for (const auto& [sector, index, place] : requests) {
        pass_checkpoint();
        const auto value = reader_->stored.read(*sector, index, cursor);
        values[place] = value ? *value : reader_->derived.value(positions[place]);
    }
    return values;
}

void Database::for_each_class(Sector sector, const ClassVisitor& visit) const {
    constexpr std::size_t batch = 4096;
    // A board with a standing mill is a finished game, whatever the file holds for it.
    const bool may_be_over = rules().first_mill_wins;
    const bool is_held = tables_ && tables_->by_sector.contains(sector);
    std::vector<Position> positions;
    std::vector<Value> values;
    std::vector<Value> run;  // What is stored from `run_start` on.
    std::uint64_t run_start = 0;
    const SectorIndex& index = reader_->open(sector).reader.index();
    for_each_class_of(index, [&](const Position& position, std::uint64_t number) {
        if (number - run_start >= run.size() && !may_be_over && !is_held) {
            pass_checkpoint();
            run = reader_->stored.read_onwards({&reader_->stored.open(sector), number});
            run_start = number;
        }
        positions.push_back(position);
        values.push_back(run.empty() ? lookup(position) : run[number - run_start]);
        if (positions.size() < batch) return;
        visit(positions, values);
        positions.clear();
        values.clear();
    });
    visit(positions, values);
}

std::optional<Database> Database::with_sectors_in_memory(std::span<const Sector> sectors,
                                                         std::uint64_t max_bytes) const {
    for (const Sector sector : sectors) static_cast<void>(reader_->open(sector));
    // A slow storage is read in rounds of blocks, and whole sectors would take too many.
    if (reader_->storage->wants_hints()) return std::nullopt;
    auto tables = read_tables(reader_->manifest, graph(), reader_->stored, sectors, max_bytes,
                              [this] { pass_checkpoint(); });
    if (!tables) return std::nullopt;
    Database copy = *this;
    copy.tables_ = std::make_shared<const Tables>(Tables{std::move(*tables)});
    return copy;
}

Database Database::with_checkpoint(std::function<void()> checkpoint) const {
    Database copy = *this;
    copy.checkpoint_ = std::move(checkpoint);
    return copy;
}

void Database::pass_checkpoint() const {
    if (checkpoint_) checkpoint_();
}

std::optional<Value> Database::held_value(const Position& position) const {
    if (!tables_) return std::nullopt;
    const auto found = tables_->by_sector.find(sector_of(position));
    if (found == tables_->by_sector.end()) return std::nullopt;
    return found->second.at(found->second.index->index(position));
}

int Database::search_depth(Sector sector) const {
    if (!graph().contains(sector)) throw InputError("the game has no sector " + to_string(sector));
    return chain_length(graph(), sector, [&](Sector each) {
        return reader_->stored.open(each).reader.head().derived;
    });
}

}  // namespace moulin
