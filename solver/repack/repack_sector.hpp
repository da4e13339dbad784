#pragma once

#include "solver/tables/sector_store.hpp"

/// Writes a sector's file anew from the old one, a few blocks at a time.
namespace moulin {

struct Coding {
    Method method;  ///< A sector that is to be modelled gets zstd if that is smaller.
    int level;
    bool derived;
    bool distances;
    friend bool operator==(Coding, Coding) = default;
};

[[nodiscard]] inline Coding coding_of(const SectorHead& head) {
    return {head.method, head.level, head.derived, head.distances};
}

/// The head's summary, with distances only if the store's manifest has them.
[[nodiscard]] SectorSummary new_summary(const SectorStore& store, const SectorHead& head);

/// Replaces a file that is not derived. False if it turns out to be coded so already. Each new
/// block is decoded again before it is trusted.
bool recode(SectorStore& store, Sector sector, Coding coding, int threads);

}  // namespace moulin
