#include "db/search/derived_values.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "db/blocks.hpp"
#include "db/format/chains.hpp"
#include "db/search/chain_search.hpp"
#include "indexing/symmetric_rows.hpp"

namespace moulin {
namespace {

constexpr std::size_t positions_a_checkpoint = 256;

/// The value of the best move, where look_up(next) is the score of the position that a move leads
/// to. None if that gives none.
template <class LookUp>
std::optional<Value> best_of(const Manifest& manifest, const Position& position,
                             const std::vector<Move>& moves, LookUp look_up) {
    Value best{Outcome::loss, 0};
    // Among the quiet moves, as among the others, the best leaves the opponent the least score.
    std::array<Score, 2> least{top_score + 1, top_score + 1};
    for (const Move& move : moves) {
        const std::optional<Score> next = look_up(after(position, move));
        if (!next) return std::nullopt;
        if (*next >= least[is_quiet(move)]) continue;
        least[is_quiet(move)] = *next;
        const Value value =
            manifest.as_read(value_of_move(manifest.rules, position, move, value_with(*next)));
        if (better(value, best)) best = value;
        if (best.outcome == Outcome::win && best.distance <= 1) break;
    }
    return best;
}

/// None if a move leads to a derived sector.
std::optional<Value> look_ahead(DatabaseReader& reader, const Position& position) {
    std::vector<Move> moves = legal_moves(reader.manifest.rules, position);
    const auto needs_search = [&](const Move& move) {
        const Position next = after(position, move);
        return !reader.finished(next) && reader.is_derived(sector_of(next));
    };
    // It gives up before it reads a block, for a search announces only those that it reads itself.
    if (reader.manifest.chained && std::ranges::any_of(moves, needs_search)) return std::nullopt;
    // Captures most often end the look-ahead.
    std::partition(moves.begin(), moves.end(),
                   [](const Move& move) { return !move.captures.empty(); });
    DatabaseReader::Cursor cursor;
    return best_of(reader.manifest, position, moves, [&](const Position& next) {
        std::optional<Value> value = reader.finished(next);
        if (!value) value = reader.read(reader.place_of(next), cursor);
        return value ? std::optional(score_of(*value)) : std::nullopt;
    });
}

/// The sectors whose tables give this one's.
std::span<const Sector> inputs_of(DatabaseReader& reader, Sector sector) {
    return reader.is_derived(sector) ? reader.graph.successors(sector) : std::span<const Sector>();
}

/// Lists the sector after its inputs. False if a chain is longer than the format allows.
bool list_in_order(DatabaseReader& reader, Sector sector, int link, std::vector<Sector>& order) {
    if (link > max_chain_length) return false;
    if (std::ranges::count(order, sector) > 0) return true;
    for (const Sector input : inputs_of(reader, sector)) {
        if (!list_in_order(reader, input, link + 1, order)) return false;
    }
    order.push_back(sector);
    return true;
}

}  // namespace

Value derived_value(DatabaseReader& reader, const Position& position) {
    if (const auto value = look_ahead(reader, position)) return *value;
    // On a slow storage this searches in rounds. If it meets a fault, the search below reports it.
    Blocks(reader).prefetch({&position, 1});
    if (const auto value = reader.results.find(position)) return *value;
    try {
        return ChainSearch(reader, position).run();
    } catch (const DatabaseError& error) {
        // Heads read before and after a repack may seem to form a chain that is too long.
        if (error.fault() != Fault::damaged || !reader.reopen_derived()) throw;
        return ChainSearch(reader, position).run();
    }
}

bool SectorTables::read(DatabaseReader& reader, std::span<const Sector> sectors,
                        std::uint64_t max_bytes, const Checkpoint& checkpoint) {
    std::vector<Sector> order;
    for (const Sector sector : sectors) {
        if (!list_in_order(reader, sector, 0, order)) return false;
    }
    // A table that was not asked for goes as soon as the last one that needs it is done.
    std::map<Sector, std::vector<Sector>> freed_by;
    std::set<Sector> needed_later(sectors.begin(), sectors.end());
    for (const Sector sector : std::vector(order.rbegin(), order.rend())) {
        for (const Sector input : inputs_of(reader, sector)) {
            if (needed_later.insert(input).second) freed_by[sector].push_back(input);
        }
    }

    const auto bytes = [&](Sector sector) {
        return reader.open(sector).index().size() * sizeof(std::int16_t);
    };
    std::uint64_t held = 0;
    for (const Sector sector : order) {
        held += bytes(sector);
        if (held > max_bytes) return false;
        for (const Sector input : freed_by[sector]) held -= bytes(input);
    }
    for (const Sector sector : order) {
        if (!add(reader, sector, checkpoint)) return false;
        for (const Sector input : freed_by[sector]) tables_[slot_of(input)].reset();
    }
    return true;
}

/// False if a repack has made the sector derived since its inputs were listed.
bool SectorTables::add(DatabaseReader& reader, Sector sector, const Checkpoint& checkpoint) {
    const DatabaseReader::OpenSector& file = reader.open(sector);
    Table table{file.index(), {}};
    table.scores.reserve(table.index.size());
    const auto is_held = [&](Sector next) { return holds(next); };
    if (file.head().derived && std::ranges::all_of(reader.graph.successors(sector), is_held)) {
        compute(reader, table, checkpoint);
    }
    while (table.scores.size() < table.index.size()) {
        checkpoint();
        const std::vector<Value> run = reader.read_onwards({&file, table.scores.size()});
        if (run.empty()) return false;
        for (const Value value : run) table.append(value);
    }
    tables_[slot_of(sector)] = std::make_unique<Table>(std::move(table));
    return true;
}

void SectorTables::compute(const DatabaseReader& reader, Table& table,
                           const Checkpoint& checkpoint) const {
    const Manifest& manifest = reader.manifest;
    const auto look_up = [&](const Position& next) {
        const Table* held = tables_[slot_of(sector_of(next))].get();
        // A table holds every ending but a side's loss of its third stone, and the first mill.
        if (held == nullptr || manifest.rules.first_mill_wins) {
            if (const auto end = reader.finished(next)) return score_of(*end);
        }
        return Score{held->scores[held->index.index(next)]};
    };
    std::vector<Move> moves;
    const auto append = [&](const Position& position, std::uint64_t number) {
        if (number % positions_a_checkpoint == 0) checkpoint();
        legal_moves(manifest.rules, position, moves);
        const auto value =
            moves.empty() ? reader.finished(position) : best_of(manifest, position, moves, look_up);
        table.append(value.value());
    };
    for_each_class_of(table.index, append, /*repeats=*/true);
}

std::optional<Value> SectorTables::find(const Position& position) const {
    const Table* table = tables_[slot_of(sector_of(position))].get();
    if (table == nullptr) return std::nullopt;
    return value_with(table->scores[table->index.index(position)]);
}

}  // namespace moulin
