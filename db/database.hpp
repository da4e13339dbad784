#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "db/error.hpp"
#include "db/summary.hpp"
#include "game/position.hpp"
#include "game/rules.hpp"
#include "game/value.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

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
    /// Throws DatabaseError if not. `purpose` completes "… needs distances", such as "play".
    void require_distances(const std::string& purpose) const;

    [[nodiscard]] bool is_solved(Sector sector) const;
    /// Throws DatabaseError if the sector is not solved, or damaged.
    [[nodiscard]] SectorSummary summary(Sector sector) const;
    /// The most plies that a lookup in the sector searches: 0 if its file holds its values, and
    /// more if `repack --smallest` has left them out. Throws as `summary` does.
    [[nodiscard]] int search_depth(Sector sector) const;

    /// The value of the stones as they stand, with no quiet plies behind them and no history but
    /// their bans. A finished game has distance 0, and a placement counts as a capture does.
    /// Throws InputError if the position is impossible, else DatabaseError.
    [[nodiscard]] Value lookup(const Position& position) const;
    /// The same for many, much faster: each block is read once.
    [[nodiscard]] std::vector<Value> lookup(std::span<const Position> positions) const;

    /// Each symmetry class of the sector once, with White to move and the value of `lookup`. They
    /// come in the order of the index, some thousands at a time. Throws as `summary` does.
    using ClassVisitor = std::function<void(std::span<const Position>, std::span<const Value>)>;
    void for_each_class(Sector sector, const ClassVisitor& visit) const;

private:
    friend class Blocks;
    class Reader;
    std::shared_ptr<Reader> reader_;
};

}  // namespace moulin
