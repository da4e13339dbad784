#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "db/database.hpp"
#include "db/format/manifest.hpp"
#include "db/search/derived_values.hpp"
#include "db/stored_values.hpp"
#include "game/moves.hpp"

namespace moulin {

/// What the copies of a Database share.
class Database::Reader {
public:
    Reader(std::shared_ptr<const Storage> source, std::size_t cache_bytes)
        : storage(std::move(source)),
          manifest(read_manifest(*storage)),
          graph(manifest.rules),
          stored(storage, manifest, cache_bytes),
          derived(*storage, manifest, graph, stored) {}

    [[nodiscard]] std::optional<Value> finished(const Position& position) const {
        const auto ending = ending_on_board(manifest.rules, position);
        return ending ? std::optional(Value{ending->outcome, 0}) : std::nullopt;
    }

    [[nodiscard]] const StoredValues::Open& open(Sector sector) {
        if (!graph.contains(sector))
            throw InputError("the game has no sector " + to_string(sector));
        return stored.open(sector);
    }

    const std::shared_ptr<const Storage> storage;
    const Manifest manifest;
    const SectorGraph graph;
    StoredValues stored;
    DerivedValues derived;
};

}  // namespace moulin
