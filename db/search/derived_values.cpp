#include "db/search/derived_values.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "db/format/chains.hpp"
#include "db/search/ban_search.hpp"
#include "game/moves.hpp"

namespace moulin {
namespace {

/// Each search has a table of its own, so this bounds the memory of a large batch.
constexpr std::size_t max_searches_at_once = 256;

void keep_one_a_block(std::vector<StoredValues::Place>& places) {
    std::ranges::sort(places, {}, &StoredValues::Place::block_key);
    const auto alike = [](auto a, auto b) { return a.block_key() == b.block_key(); };
    places.erase(std::unique(places.begin(), places.end(), alike), places.end());
}

}  // namespace

Value DerivedValues::value(const Position& position) {
    if (const auto value = look_ahead(position)) return *value;
    if (const auto value = results_.find(position)) return *value;
    try {
        return search(position);
    } catch (const DatabaseError& error) {
        // Heads read before and after a repack may seem to form a chain that is too long.
        if (error.fault() != Fault::damaged || !stored_.reopen_derived()) throw;
        return search(position);
    }
}

/// The best of the moves' values; none if a move leads to a derived sector.
std::optional<Value> DerivedValues::look_ahead(const Position& position) {
    std::vector<Move> moves = legal_moves(manifest_.rules, position);
    // It gives up before it reads a block, for a search announces only those that it reads itself.
    if (manifest_.chained && std::ranges::any_of(moves, [&](const Move& move) {
            const Position next = after(position, move);
            return !ending_on_board(manifest_.rules, next) &&
                   stored_.open(sector_of(next)).reader.head().derived;
        })) {
        return std::nullopt;
    }
    // Captures most often end the search.
    std::partition(moves.begin(), moves.end(),
                   [](const Move& move) { return !move.captures.empty(); });
    StoredValues::Cursor cursor;
    Value best{Outcome::loss, 0};
    for (const Move& move : moves) {
        const Position next = after(position, move);
        const auto ending = ending_on_board(manifest_.rules, next);
        const auto successor =
            ending ? Value{ending->outcome, 0} : stored_.read(stored_.place_of(next), cursor);
        if (!successor) return std::nullopt;
        const Value value = value_of_move(manifest_, position, move, *successor);
        if (better(value, best)) best = value;
        if (best.outcome == Outcome::win && best.distance <= 1) break;
    }
    return best;
}

Value DerivedValues::search(const Position& position) {
    const bool slow = storage_.wants_hints();
    if (slow) open_chains({&position, 1});
    ChainSearch search(manifest_, stored_, position,
                       slow ? ChainSearch::Reading::in_rounds : ChainSearch::Reading::at_once);
    for (;;) {
        std::vector<StoredValues::Place> wanted;
        if (const auto value = search.run(wanted)) {
            results_.insert(position, *value);
            return *value;
        }
        keep_one_a_block(wanted);
        announce_blocks(wanted);
    }
}

bool DerivedValues::visit_blocks(std::span<const Position> positions, const BlockVisitor& visit) {
    std::vector<StoredValues::Place> places;
    const std::vector<Position> searched = list_blocks(positions, places);
    return run_rounds(searched, std::move(places), [&](auto wanted) {
        if (!visit(wanted)) return false;
        if (!searched.empty()) announce_blocks(wanted);
        return true;
    });
}

void DerivedValues::prefetch(std::span<const Position> positions) {
    std::vector<StoredValues::Place> places;
    std::vector<Position> searched = list_blocks(positions, places);
    std::erase_if(searched, [&](const Position& each) { return results_.find(each).has_value(); });
    run_rounds(searched, std::move(places), [&](auto wanted) {
        announce_blocks(wanted);
        return true;
    });
}

/// Searches the positions side by side. The first round also has the blocks in `wanted`.
bool DerivedValues::run_rounds(std::span<const Position> positions,
                               std::vector<StoredValues::Place> wanted, const BlockVisitor& visit) {
    open_chains(positions);
    std::vector<ChainSearch> searches;
    auto next = positions.begin();
    do {
        for (; next != positions.end() && searches.size() < max_searches_at_once; ++next) {
            searches.emplace_back(manifest_, stored_, *next, ChainSearch::Reading::in_rounds);
        }
        run_round(searches, wanted);
        keep_one_a_block(wanted);
        if (!visit(wanted)) return false;
        wanted.clear();
    } while (next != positions.end() || !searches.empty());
    return true;
}

/// Runs each search once, and drops those that are over.
void DerivedValues::run_round(std::vector<ChainSearch>& searches,
                              std::vector<StoredValues::Place>& wanted) {
    std::vector<ChainSearch> unfinished;
    for (ChainSearch& search : searches) {
        try {
            if (const auto value = search.run(wanted)) {
                results_.insert(search.position(), *value);
            } else {
                unfinished.push_back(std::move(search));
            }
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): the lookup reports it.
        }
    }
    searches = std::move(unfinished);
}

/// Adds the blocks that are known beforehand, and returns the positions that need a search.
std::vector<Position> DerivedValues::list_blocks(std::span<const Position> positions,
                                                 std::vector<StoredValues::Place>& places) {
    std::vector<Position> unfinished;
    for (const Position& position : positions) {
        graph_.check(position);
        if (ending_on_board(manifest_.rules, position)) continue;
        unfinished.push_back(without_bans(position));
        if (!position.has_ban()) continue;
        // The search for its value looks a ply ahead at least, and announces the rest itself.
        for (const Move& move : legal_moves(manifest_.rules, position)) {
            const Position next = without_bans(after(position, move));
            if (!ending_on_board(manifest_.rules, next)) unfinished.push_back(next);
        }
    }
    const auto is_readable = [&](const Position& each) { return stored_.is_open(sector_of(each)); };
    const auto is_derived = [&](const Position& each) {
        return is_readable(each) && stored_.open(sector_of(each)).reader.head().derived;
    };
    const auto add = [&](std::span<const Position> list) {
        for (const Position& each : list) {
            if (is_readable(each) && !is_derived(each)) places.push_back(stored_.place_of(each));
        }
    };
    open_sectors_of(unfinished);
    add(unfinished);

    std::erase_if(unfinished, std::not_fn(is_derived));
    std::vector<Position> successors;
    std::vector<std::size_t> starts{0};
    for (const Position& position : unfinished) {
        for (const Move& move : legal_moves(manifest_.rules, position)) {
            const Position next = after(position, move);
            if (!ending_on_board(manifest_.rules, next)) successors.push_back(next);
        }
        starts.push_back(successors.size());
    }
    open_sectors_of(successors);
    std::vector<Position> searched;
    for (std::size_t i = 0; i < unfinished.size(); ++i) {
        const auto own = std::span(successors).subspan(starts[i], starts[i + 1] - starts[i]);
        if (std::ranges::any_of(own, is_derived)) {
            searched.push_back(unfinished[i]);
        } else {
            add(own);
        }
    }
    return searched;
}

void DerivedValues::open_sectors_of(std::span<const Position> positions) {
    std::set<Sector> sectors;
    for (const Position& position : positions) sectors.insert(sector_of(position));
    open_together(sectors);
}

/// Opens the sectors that searches from these positions may meet, a ply at a time.
void DerivedValues::open_chains(std::span<const Position> positions) {
    std::set<Sector> reached;
    for (const Position& position : positions) reached.insert(sector_of(position));
    for (int link = 0; link < max_chain_length; ++link) {
        for (const Sector sector : std::exchange(reached, {})) {
            if (!stored_.is_open(sector) || !stored_.open(sector).reader.head().derived) continue;
            reached.insert(graph_.successors(sector).begin(), graph_.successors(sector).end());
        }
        open_together(reached);
    }
}

void DerivedValues::open_together(const std::set<Sector>& sectors) {
    announce_heads(std::vector(sectors.begin(), sectors.end()));
    for (const Sector sector : sectors) {
        try {
            static_cast<void>(stored_.open(sector));
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): the lookup reports it.
        }
    }
}

void DerivedValues::announce_heads(std::span<const Sector> sectors) const {
    if (!storage_.wants_hints()) return;
    std::vector<ByteRange> ranges;
    for (const Sector sector : sectors) {
        if (!graph_.contains(sector) || stored_.is_open(sector)) continue;
        ranges.push_back({sector_file(sector), 0, SectorHead::fixed_size});
    }
    if (!ranges.empty()) storage_.prefetch(ranges);
}

void DerivedValues::announce_blocks(std::span<const StoredValues::Place> places) const {
    if (!storage_.wants_hints()) return;
    std::vector<ByteRange> ranges;
    for (const StoredValues::Place place : places) {
        if (auto range = stored_.missing(place)) ranges.push_back(std::move(*range));
    }
    if (!ranges.empty()) storage_.prefetch(ranges);
}

}  // namespace moulin
