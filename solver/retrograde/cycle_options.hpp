#pragma once

#include <cstdint>
#include <limits>

namespace moulin {

/// Choices that change how a cycle is solved, and never the result.
struct CycleOptions {
    /// A pass is dense if the last one settled more than this share of what it would sweep.
    double dense_share = 1.0 / 64;
    /// The longest distance, at least 1, held in a state's byte. Longer ones go in overflow lists.
    int longest_coded = 255;
    /// Gives up some speed for memory: frees idle tables, and keeps late exits in compact form.
    bool save_memory = false;
    /// The memory that the lists of those longer distances may take.
    std::uint64_t overflow_bytes = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace moulin
