#pragma once

#include <filesystem>
#include <functional>
#include <tuple>
#include <vector>

#include "db/codec.hpp"
#include "db/manifest.hpp"
#include "db/sector_reader.hpp"
#include "indexing/sector_graph.hpp"
#include "solver/memory_pool.hpp"
#include "solver/parallel.hpp"
#include "solver/sweeper.hpp"

namespace moulin {

/// What solving, proving and repacking one database all need: its tables, threads and memory.
class Workshop {
public:
    Workshop(std::filesystem::path place, Manifest contents, const Kernel& chosen,
             int thread_count);
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    [[nodiscard]] const Rules& rules() const { return manifest.rules; }
    [[nodiscard]] SectorIndex index(Sector sector) const { return {layout, sector}; }
    /// How the side to move gets about, once it has a stone on the board.
    [[nodiscard]] Travel travel(Sector sector) const {
        return may_fly(rules(), sector.mover, sector.hand_mover) ? Travel::fly : Travel::slide;
    }
    /// Throws DatabaseError.
    [[nodiscard]] SectorReader open(Sector sector) const {
        return {folder, {fingerprint(rules()), sector, index(sector).size()}};
    }

    template <CellType Cell>
    [[nodiscard]] Table<Cell> new_table(Sector sector) {
        return {pool, index(sector)};
    }
    template <CellType Cell>
    [[nodiscard]] Sweeper<Cell>& sweeper(int thread) {
        return std::get<std::vector<Sweeper<Cell>>>(sweepers_)[thread];
    }

    /// Calls task(slab, thread) for each of them, in parallel.
    void for_each_slab(const std::vector<int>& slabs,
                       const std::function<void(int, int)>& task) const {
        parallel_for(threads, slabs.size(),
                     [&](std::size_t i, int thread) { task(slabs[i], thread); });
    }

    const std::filesystem::path folder;
    const Manifest manifest;
    const Kernel kernel;
    const int threads;
    const SectorGraph graph;
    const Layout layout;
    const Geometry geometry;
    MemoryPool pool;

private:
    std::tuple<std::vector<Sweeper<std::uint8_t>>, std::vector<Sweeper<std::uint16_t>>> sweepers_;
};

}  // namespace moulin
