#pragma once

#include <cstdint>
#include <optional>

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// Values a sector's placements, with distances to capture. Every placement then has distance 1, so
/// a byte has room for two values, and one sweep does the moves with a capture and those without.
class PlacementSolver {
public:
    /// Whether it can do that sector: the mover places, and a move takes one stone at most and
    /// plays on.
    [[nodiscard]] static bool applies(const SectorStore& store, Sector sector);

    /// The value of each position's best placement. A member of a group fills only its own slabs.
    [[nodiscard]] Table<std::uint8_t> best_placements(const SectorStore& store,
                                                      SweepContext& context, RankGroup& group,
                                                      Sector sector);

private:
    /// Where the last sector's placements led. If the next sector has one more stone of the
    /// opponent, its captures lead there too, and the file need not be read again.
    std::optional<Table<std::uint8_t>> last_landing_;
};

}  // namespace moulin
