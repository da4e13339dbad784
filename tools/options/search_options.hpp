#pragma once

#include "analysis/rating.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// Declares `--horizon` and `--blocks`.
inline void declare_search_options(Command& command, RatingOptions& options) {
    command.option("--horizon", "PLIES", options.horizon,
                   "Find each forced gain of up to so many plies, from 0 to 25 (default: 7)");
    command.option("--blocks", "N", options.blocks,
                   "The blocks that a search may read (default: 2000 in a smallest form)");
}

}  // namespace moulin::tools
