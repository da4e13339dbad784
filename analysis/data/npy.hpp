#pragma once

#include "analysis/data/sampling.hpp"
#include "db/storage/storage.hpp"

// Positions with their values as NumPy's .npy files, with the fields of docs/data.md. The bytes go
// to `write` in their order, a piece at a time, and nothing is written if the request is refused.

namespace moulin {

using ByteSink = std::function<void(ByteView)>;

/// Writes each symmetry class of the sector once, in index order. Returns their number.
std::uint64_t export_sector(const Database& database, Sector sector, const ByteSink& write);

/// Writes the positions that `sample` draws, and on request the values of their moves.
void export_sample(const Database& database, const SampleOptions& options, const ByteSink& write);

}  // namespace moulin
