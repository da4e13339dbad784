#pragma once

#include <optional>

#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// Whether one sweep can do the placements with a capture and those without: distances are to
/// capture, so a byte has room for both values, and a move takes one stone at most and plays on.
[[nodiscard]] bool has_plain_placements(const SectorStore& store, Sector sector);

/// Finds the best placements of one sector after another. It keeps a table that one has read for
/// the next, which in the order of the plan mostly needs it too.
class PlacingSolver {
public:
    /// Whether that solves the sector, in cells of one byte.
    [[nodiscard]] static bool applies(const SectorStore& store, Sector sector);

    /// For a sector to which it applies, or which has plain placements.
    [[nodiscard]] Table<Byte> best_placements(const SectorStore& store, SweepContext& context,
                                              RankGroup& group, Sector sector);

private:
    std::optional<Table<Byte>> landing_;  // See `BestMoves::last_landing`.
    bool landing_is_plain_ = false;       // Then it has two outcomes in each cell.
};

}  // namespace moulin
