#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "db/error.hpp"
#include "db/summary.hpp"
#include "game/position.hpp"
#include "game/rules.hpp"
#include "game/value.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

class DatabaseReader;
class SectorTables;
class Storage;

/// A solved game, open for reading. Any number of threads may use one object at once, and copies
/// share its cache. Sectors that a running solve finishes become readable as they appear.
class Database {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{32} << 20;

    /// Reads the manifest alone. Throws DatabaseError.
    explicit Database(const std::filesystem::path& folder,
                      std::size_t cache_bytes = default_cache_bytes);
    /// The same from another source of bytes, whose location then stands for the folder.
    explicit Database(const std::shared_ptr<const Storage>& storage,
                      std::size_t cache_bytes = default_cache_bytes);

    [[nodiscard]] const std::filesystem::path& folder() const;
    [[nodiscard]] const Rules& rules() const;
    /// The sectors of the whole game, solved or not.
    [[nodiscard]] const SectorGraph& graph() const;

    /// False after `repack --values-only`; every distance then reads as zero.
    [[nodiscard]] bool has_distances() const;
    /// Throws DatabaseError if it has no distances. `purpose` completes "… needs distances".
    void require_distances(const std::string& purpose) const;

    [[nodiscard]] bool is_solved(Sector sector) const;
    /// Throws DatabaseError if the sector is not solved, or damaged.
    [[nodiscard]] SectorSummary summary(Sector sector) const;
    /// The most plies that a lookup in the sector searches: 0 if its file holds its values, and
    /// more if `repack --smallest` has left them out. Throws as `summary` does.
    [[nodiscard]] int search_depth(Sector sector) const;

    /// The position's value. It honours bans, but ignores quiet plies and repetition. A finished
    /// game has distance 0, and a placement restarts the distance as a capture does.
    /// Throws InputError if the position is impossible, else DatabaseError.
    [[nodiscard]] Value lookup(const Position& position) const;
    /// The same for many, much faster: each block is read once.
    [[nodiscard]] std::vector<Value> lookup(std::span<const Position> positions) const;

    /// Each symmetry class of the sector once, with White to move and the value of `lookup`. They
    /// come in the order of the index, some thousands at a time. Throws as `summary` does.
    using ClassVisitor = std::function<void(std::span<const Position>, std::span<const Value>)>;
    void for_each_class(Sector sector, const ClassVisitor& visit) const;

    /// A copy that holds these sectors whole in memory, at two bytes a position. To visit all of a
    /// derived sector, that is far quicker than a search for each position. None if it would take
    /// more than `max_bytes`, with the sectors that they are derived from. Throws as `summary`
    /// does.
    [[nodiscard]] std::optional<Database> with_sectors_in_memory(std::span<const Sector> sectors,
                                                                 std::uint64_t max_bytes) const;

    /// A copy that calls `checkpoint` as it reads values. By throwing, that function stops whatever
    /// work is being done with the copy.
    [[nodiscard]] Database with_checkpoint(std::function<void()> checkpoint) const;

private:
    friend class Blocks;

    void pass_checkpoint() const;
    [[nodiscard]] std::optional<Value> value_without_file(const Position& position) const;

    std::shared_ptr<DatabaseReader> reader_;
    std::shared_ptr<const SectorTables> tables_;
    std::function<void()> checkpoint_;
};

}  // namespace moulin
