#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "solver/schedule/job.hpp"

namespace moulin {

/// The zstd level of a repack that is given neither `level` nor `smallest`.
inline constexpr int default_repack_level = 13;

struct RepackOptions {
    Job job;
    /// Stores every sector with zstd at this level, from `min_level` to `max_level`. It cannot go
    /// with `smallest`.
    std::optional<int> level;
    bool smallest = false;  ///< Derives what sectors it can, and models the others.
    /// With `smallest`: how many consecutive plies of placing may be derived, from 1 to
    /// `max_search_plies`. By default as many as are derived now, and at least one.
    std::optional<int> search;
    bool values_only = false;  ///< Only for a game with no move limit and no endgame limit.
    std::optional<std::uint64_t> memory;  ///< In bytes; by default, what the machine offers.
};

struct Repacked {
    std::size_t sectors = 0;
    std::size_t rewritten = 0;
    std::uint64_t bytes_before = 0;
    std::uint64_t bytes_after = 0;
};

/// Replaces a database's files one by one. It is whole and readable at every moment, and a repack
/// that was stopped and begun again ends with the same bytes.
///
/// It refuses, before it touches anything, a database with a damaged or missing file or another
/// writer. Throws InputError, DatabaseError or MemoryShortage.
Repacked repack(const RepackOptions& options);

}  // namespace moulin
