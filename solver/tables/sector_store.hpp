#pragma once

#include <cassert>
#include <filesystem>
#include <optional>
#include <utility>

#include "db/database.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "indexing/sector_graph.hpp"
#include "indexing/sector_index.hpp"
#include "solver/tables/background_writer.hpp"

namespace moulin {

/// The sectors of one game, and the folder that holds their files. For one thread at a time.
class SectorStore {
public:
    /// Reads nothing, so the folder need not exist yet.
    SectorStore(const std::filesystem::path& folder, Manifest manifest)
        : storage_(folder),
          manifest_(std::move(manifest)),
          graph_(rules()),
          layout_(rules().board) {}

    /// For a solve, which plans its work before it reads the folder. The rules must be the same.
    void set_manifest(Manifest manifest) {
        assert(fingerprint(manifest.rules) == fingerprint(rules()));
        manifest_ = std::move(manifest);
    }

    [[nodiscard]] const std::filesystem::path& folder() const { return storage_.location(); }
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] const Rules& rules() const { return manifest_.rules; }
    [[nodiscard]] const SectorGraph& graph() const { return graph_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] SectorIndex index(Sector sector) const { return {layout_, sector}; }

    /// Whether the sector has a file, sound or not.
    [[nodiscard]] bool has_file(Sector sector) const {
        return storage_.contains(sector_file(sector));
    }
    /// Reads the head of a sector's file, once that is written. Throws DatabaseError.
    [[nodiscard]] SectorReader open(Sector sector) const {
        writer_.wait_for(sector);
        SectorReader reader(storage_, fingerprint(rules()), index(sector));
        if (reader.head().distances || !manifest_.distances) return reader;
        throw damage(reader.path(), "it holds values only, and the database has distances");
    }
    [[nodiscard]] BackgroundWriter& writer() { return writer_; }

    /// For single positions of the sectors that are solved, through a cache that lasts from one
    /// step to the next.
    [[nodiscard]] const Database& lookups() const {
        writer_.wait();
        if (!lookups_) lookups_.emplace(folder(), lookup_cache_bytes_);
        return *lookups_;
    }
    /// Only before the first lookup.
    void set_lookup_cache(std::size_t bytes) { lookup_cache_bytes_ = bytes; }

private:
    FolderStorage storage_;
    Manifest manifest_;
    SectorGraph graph_;
    Layout layout_;
    mutable BackgroundWriter writer_;
    std::size_t lookup_cache_bytes_ = Database::default_cache_bytes;
    mutable std::optional<Database> lookups_;
};

}  // namespace moulin
