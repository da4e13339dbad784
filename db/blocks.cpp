#include "db/blocks.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "db/format/chains.hpp"
#include "db/search/ban_search.hpp"
#include "db/search/chain_search.hpp"

namespace moulin {
namespace {

/// Each search has a table of its own, so this bounds the memory of a large batch.
constexpr std::size_t max_searches_at_once = 256;

/// Finds the blocks that looking up some positions reads. It leaves any fault to the lookup.
class BlockRounds {
public:
    /// Lists the blocks that are known beforehand, and the positions that need a search.
    BlockRounds(DatabaseReader& reader, std::span<const Position> positions) : reader_(reader) {
        std::vector<Position> asked;
        for (const Position& position : positions) {
            reader.graph.check(position);
            if (reader.finished(position)) continue;
            asked.push_back(without_bans(position));
            // The search for its value looks a ply ahead at least, and announces the rest itself.
            if (position.has_ban()) add_successors(position, asked);
        }
        open_together(sectors_of(asked));
        want(asked);

        std::erase_if(asked, [&](const Position& each) { return !is_derived(sector_of(each)); });
        std::vector<Position> successors;
        std::vector<std::size_t> starts{0};
        for (const Position& position : asked) {
            add_successors(position, successors);
            starts.push_back(successors.size());
        }
        open_together(sectors_of(successors));
        for (std::size_t i = 0; i < asked.size(); ++i) {
            const auto own = std::span(successors).subspan(starts[i], starts[i + 1] - starts[i]);
            if (std::ranges::any_of(
                    own, [&](Sector next) { return is_derived(next); }, sector_of)) {
                searched.push_back(asked[i]);
            } else {
                want(own);
            }
        }
    }

    /// Runs the searches side by side, and gives `visitor` the blocks of each round.
    bool run(const Blocks::Visitor& visitor) {
        open_chains();
        std::list<ChainSearch> searches;
        auto next = searched.begin();
        do {
            while (next != searched.end() && searches.size() < max_searches_at_once) {
                searches.emplace_back(reader_, *next++);
            }
            searches.remove_if([&](ChainSearch& search) { return comes_to_an_end(search); });
            if (!visitor(std::vector(wanted_.begin(), wanted_.end()))) return false;
            wanted_.clear();
        } while (next != searched.end() || !searches.empty());
        return true;
    }

    std::vector<Position> searched;

private:
    static std::set<Sector> sectors_of(std::span<const Position> positions) {
        std::set<Sector> sectors;
        for (const Position& position : positions) sectors.insert(sector_of(position));
        return sectors;
    }

    void add_successors(const Position& position, std::vector<Position>& list) const {
        for (const Move& move : legal_moves(reader_.manifest.rules, position)) {
            const Position next = without_bans(after(position, move));
            if (!reader_.finished(next)) list.push_back(next);
        }
    }

    /// False if the sector has failed to open.
    [[nodiscard]] bool is_derived(Sector sector) const {
        return reader_.if_open(sector) != nullptr && reader_.is_derived(sector);
    }

    void want(std::span<const Position> positions) {
        for (const Position& position : positions) {
            if (reader_.if_open(sector_of(position)) == nullptr) continue;
            const DatabaseReader::Place place = reader_.place_of(position);
            if (!place.sector->head().derived) wanted_.insert(place.block_key());
        }
    }

    void open_together(const std::set<Sector>& sectors) {
        reader_.announce_heads(std::vector(sectors.begin(), sectors.end()));
        for (const Sector sector : sectors) {
            try {
                reader_.open(sector);
            } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): left to the lookup.
            }
        }
    }

    /// Opens the sectors that the searches may meet, a ply at a time.
    void open_chains() {
        std::set<Sector> reached = sectors_of(searched);
        for (int link = 0; link < max_chain_length; ++link) {
            std::erase_if(reached, [&](Sector sector) { return !is_derived(sector); });
            reached = reader_.graph.successors_of(reached);
            open_together(reached);
        }
    }

    bool comes_to_an_end(ChainSearch& search) {
        try {
            return search.run_round(wanted_);
        } catch (const DatabaseError&) {
            return true;
        }
    }

    DatabaseReader& reader_;
    std::set<std::uint64_t> wanted_;  // The keys of the next round's blocks.
};

}  // namespace

bool Blocks::prefetches() const {
    return reader_.storage->wants_hints();
}

void Blocks::prefetch(std::span<const Position> positions) const {
    if (!prefetches()) return;
    BlockRounds rounds(reader_, positions);
    std::erase_if(rounds.searched,
                  [&](const Position& each) { return reader_.results.find(each); });
    rounds.run([&](std::span<const std::uint64_t> keys) {
        reader_.announce_blocks(keys);
        return true;
    });
}

void Blocks::prefetch_summaries() const {
    reader_.announce_heads(reader_.graph.sectors());
}

bool Blocks::visit(std::span<const Position> positions, const Visitor& visitor) const {
    BlockRounds rounds(reader_, positions);
    return rounds.run([&](std::span<const std::uint64_t> keys) {
        if (!visitor(keys)) return false;
        if (!rounds.searched.empty()) reader_.announce_blocks(keys);
        return true;
    });
}

bool Blocks::is_slow_to_decode(Sector sector) const {
    const SectorHead& head = reader_.open(sector).head();
    return head.derived || head.method == Method::modelled;
}

std::vector<Position> Blocks::stored_beside(const Position& position, Value value) const {
    reader_.graph.check(position);
    DatabaseReader::Place place = reader_.place_of(position);
    place.index -= place.within_block();
    std::vector<Position> found;
    for (const Value stored : reader_.read_onwards(place)) {
        if (stored == value) found.push_back(place.sector->index().position(place.index));
        ++place.index;
    }
    return found;
}

}  // namespace moulin
