#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "db/database_reader.hpp"
#include "db/search/score.hpp"

/// Recovers the values of derived sectors. A fault in a file is thrown as a DatabaseError.
namespace moulin {

/// For a position of a derived sector whose game is not over.
[[nodiscard]] Value derived_value(DatabaseReader& reader, const Position& position);

/// Sectors that are held whole in memory. A derived one is computed from the tables of its
/// successors, so each position of a chain is valued once, where a search for each would value
/// most of them many times.
class SectorTables {
public:
    using Checkpoint = std::function<void()>;

    /// False if these sectors take more than `max_bytes` at once, or cannot be computed from the
    /// files as they are. It calls `checkpoint` often, which may throw. The reader must outlive it.
    [[nodiscard]] bool read(DatabaseReader& reader, std::span<const Sector> sectors,
                            std::uint64_t max_bytes, const Checkpoint& checkpoint);

    [[nodiscard]] bool holds(Sector sector) const { return tables_[slot_of(sector)] != nullptr; }
    /// None unless it holds the position's sector.
    [[nodiscard]] std::optional<Value> find(const Position& position) const;

private:
    struct Table {
        const SectorIndex& index;
        std::vector<std::int16_t> scores;

        void append(Value value) { scores.push_back(static_cast<std::int16_t>(score_of(value))); }
    };

    bool add(DatabaseReader& reader, Sector sector, const Checkpoint& checkpoint);
    void compute(const DatabaseReader& reader, Table& table, const Checkpoint& checkpoint) const;

    std::vector<std::unique_ptr<Table>> tables_{sector_slots};  // By slot.
};

}  // namespace moulin
