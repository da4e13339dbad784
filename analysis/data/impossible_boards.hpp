#pragma once

#include "game/position.hpp"
#include "indexing/sector_graph.hpp"

namespace moulin {

/// Whether quick tests prove that no game from the start leads to this unfinished position, with
/// either colour as the mover. It is never wrong when it says so, but it misses some such boards.
///
/// The tests are that each side's mills fit its captures, and that the last moves can be taken back
/// to a position of which the same holds.
[[nodiscard]] bool is_proved_impossible(const SectorGraph& graph, const Position& position);

}  // namespace moulin
