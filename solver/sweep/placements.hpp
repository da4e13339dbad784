#pragma once

#include <cstdint>
#include <optional>

#include "solver/sweep/sweep_context.hpp"
#include "solver/tables/sector_store.hpp"

namespace moulin {

/// Whether `best_placements` can do that sector: distances are to capture, the mover places, and a
/// move takes one stone at most and plays on.
[[nodiscard]] bool has_plain_placements(const SectorStore& store, Sector sector);

/// The value of each position's best placement. Every placement has distance 1, so a byte has room
/// for two values, and one sweep does the moves with a capture and those without.
///
/// `last_landing` is as `BestMoves::last_landing`, but in that form of two values.
[[nodiscard]] Table<std::uint8_t> best_placements(const SectorStore& store, SweepContext& context,
                                                  RankGroup& group, Sector sector,
                                                  std::optional<Table<std::uint8_t>>& last_landing);

/// Solves sectors in which the mover can only place, one after another. It keeps a table that one
/// has read for the next, which in the order of the plan mostly needs it too.
class PlacingSolver {
public:
    /// Whether it can do that sector, whose values must fit a byte.
    [[nodiscard]] static bool applies(const SectorStore& store, Sector sector);

    [[nodiscard]] Table<std::uint8_t> solve(const SectorStore& store, SweepContext& context,
                                            RankGroup& group, Sector sector);

private:
    std::optional<Table<std::uint8_t>> landing_;
    bool landing_is_plain_ = false;
};

}  // namespace moulin
