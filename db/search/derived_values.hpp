#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "db/search/chain_search.hpp"
#include "db/search/search_results.hpp"
#include "db/stored_values.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

/// Recovers the values of derived sectors, and tells which blocks that takes. Safe for many
/// threads.
class DerivedValues {
public:
    /// Receives the blocks that are read next, in order and each once. False stops the work.
    using BlockVisitor = std::function<bool(std::span<const StoredValues::Place>)>;

    /// The arguments must outlive it.
    DerivedValues(const Storage& storage, const Manifest& manifest, const SectorGraph& graph,
                  StoredValues& stored)
        : storage_(storage), manifest_(manifest), graph_(graph), stored_(stored) {}

    /// For an unfinished position of a derived sector. Throws DatabaseError.
    [[nodiscard]] Value value(const Position& position);

    /// Visits the blocks that looking up these positions of any sectors may read. Only a search
    /// takes more than one visit, for it must read some blocks to know the next. False if it was
    /// stopped. Faults in the database are left to the lookup.
    bool visit_blocks(std::span<const Position> positions, const BlockVisitor& visit);
    /// Announces those blocks to the storage, but none for a search whose result is known.
    void prefetch(std::span<const Position> positions);

    /// Tells a storage that wants hints of the heads that are not open yet.
    void announce_heads(std::span<const Sector> sectors) const;

private:
    std::optional<Value> look_ahead(const Position& position);
    Value search(const Position& position);

    void open_together(const std::set<Sector>& sectors);
    void open_sectors_of(std::span<const Position> positions);
    void open_chains(std::span<const Position> positions);
    std::vector<Position> list_blocks(std::span<const Position> positions,
                                      std::vector<StoredValues::Place>& places);
    bool run_rounds(std::span<const Position> positions, std::vector<StoredValues::Place> wanted,
                    const BlockVisitor& visit);
    void announce_blocks(std::span<const StoredValues::Place> places) const;
    void run_round(std::vector<ChainSearch>& searches, std::vector<StoredValues::Place>& wanted);

    const Storage& storage_;
    const Manifest& manifest_;
    const SectorGraph& graph_;
    StoredValues& stored_;
    SearchResults results_;
};

}  // namespace moulin
