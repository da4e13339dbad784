#pragma once

#include <cstdint>
#include <vector>

#include "indexing/sector.hpp"

namespace moulin {

class RankGroup;
class SectorStore;
class SweepContext;

/// Choices that change how a cycle is solved, and never the result.
struct CycleOptions {
    /// A pass is dense if the last one settled more than this share of what it would sweep.
    double dense_share = 1.0 / 64;
    /// The longest distance, at least 1, held in a state's byte. Longer ones go in overflow lists.
    int longest_coded = 255;
    /// Gives up some speed for memory: frees idle tables, and looks rows up anew in each pass.
    bool save_memory = false;
    /// The memory that the lists of those longer distances may take.
    std::uint64_t overflow_bytes = UINT64_MAX;
};

/// Solves a cycle by retrograde analysis, and writes the files of the `wanted` sectors. Those are
/// one sector, or a sector and its mirror; the mirror is solved in either case. Returns false, with
/// nothing written, if the overflow lists outgrow their memory.
[[nodiscard]] bool solve_cycle(SectorStore& store, SweepContext& context, RankGroup& group,
                               const std::vector<Sector>& wanted, const CycleOptions& options);

}  // namespace moulin
