#include "db/database.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "db/blocks.hpp"
#include "db/database_reader.hpp"
#include "db/format/chains.hpp"
#include "db/search/ban_search.hpp"
#include "db/search/derived_values.hpp"
#include "db/storage/file.hpp"
#include "indexing/symmetric_rows.hpp"

namespace moulin {
namespace {

struct Request {
    DatabaseReader::Place place;
    std::size_t number;  ///< In the batch.
};

/// A radix sort on the few bits that tell blocks apart; comparing takes three times as long.
void sort_by_block(std::vector<Request>& requests) {
    constexpr int digit_bits = 8;
    constexpr std::uint64_t digits = 1 << digit_bits;
    const auto key = [](const Request& request) {
        return request.place.sector->number << 32 | request.place.index / SymbolBlock::digest_piece;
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

Database::Database(const std::filesystem::path& folder, std::size_t cache_bytes)
    : Database(std::make_shared<FolderStorage>(folder), cache_bytes) {}

Database::Database(const std::shared_ptr<const Storage>& storage, std::size_t cache_bytes)
    : reader_(std::make_shared<DatabaseReader>(storage, cache_bytes)) {}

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
    if (has_distances()) return;
    throw DatabaseError(Fault::no_distances, folder(),
                        purpose + " needs distances, and this database holds values only",
                        {Remedy::Action::solve_elsewhere, folder()});
}

bool Database::is_solved(Sector sector) const {
    return graph().contains(sector) && reader_->storage->contains(sector_file(sector));
}

SectorSummary Database::summary(Sector sector) const {
    return reader_->open(sector).head().summary;
}

int Database::search_depth(Sector sector) const {
    return chain_length(graph(), sector, [&](Sector each) { return reader_->is_derived(each); });
}

/// Checks the position, and gives its value if its sector's file is not the place to look.
inline std::optional<Value> Database::value_without_file(const Position& position) const {
    reader_->graph.check(position);
    if (const auto value = reader_->finished(position)) return value;
    if (position.has_ban()) return BanSearch(*this).value(position);
    return tables_ ? tables_->find(position) : std::nullopt;
}

Value Database::lookup(const Position& position) const {
    pass_checkpoint();
    if (const auto value = value_without_file(position)) return *value;
    const DatabaseReader::Place place = reader_->place_of(position);
    if (const Value* value = reader_->cached(place)) return *value;
    DatabaseReader::Cursor cursor;
    const auto value = reader_->read(place, cursor);
    return value ? *value : derived_value(*reader_, position);
}

std::vector<Value> Database::lookup(std::span<const Position> positions) const {
    Blocks(*this).prefetch(positions);
    std::vector<Value> values(positions.size());
    std::vector<Request> requests;
    requests.reserve(positions.size());
    for (std::size_t number = 0; number < positions.size(); ++number) {
        if (const auto value = value_without_file(positions[number])) {
            values[number] = *value;
        } else {
            requests.push_back({reader_->place_of(positions[number]), number});
        }
    }
    sort_by_block(requests);
    DatabaseReader::Cursor cursor;
    for (const auto& [place, number] : requests) {
        pass_checkpoint();
        const auto value = reader_->read(place, cursor);
        values[number] = value ? *value : derived_value(*reader_, positions[number]);
    }
    return values;
}

void Database::for_each_class(Sector sector, const ClassVisitor& visit) const {
    constexpr std::size_t batch = 4096;
    const SectorIndex& index = reader_->open(sector).index();
    // A board with a standing mill is a finished game, whatever the file holds for it.
    const bool from_file = !rules().first_mill_wins && !(tables_ && tables_->holds(sector));
    std::vector<Position> positions;
    std::vector<Value> values;
    std::vector<Value> run;  // What is stored from `run_start` on.
    std::uint64_t run_start = 0;
    for_each_class_of(index, [&](const Position& position, std::uint64_t number) {
        if (from_file && number - run_start >= run.size()) {
            pass_checkpoint();
            run = reader_->read_onwards({reader_->if_open(sector), number});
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
    for (const Sector sector : sectors) reader_->open(sector);
    // A slow storage is read in rounds of blocks, and whole sectors would take too many.
    if (reader_->storage->wants_hints()) return std::nullopt;
    const auto tables = std::make_shared<SectorTables>();
    if (!tables->read(*reader_, sectors, max_bytes, [this] { pass_checkpoint(); })) {
        return std::nullopt;
    }
    Database copy = *this;
    copy.tables_ = tables;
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

}  // namespace moulin
