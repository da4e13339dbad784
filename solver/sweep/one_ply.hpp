#pragma once

#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// An exit is a move that places a stone, captures, or wins by a mill, and so cannot be undone.
enum class MovesSwept : std::uint8_t { all, exits };

/// The value of each position's best move, by one ply of look-ahead into the files of its
/// successors; zero where it has none. That solves a sector with no cycles, starts one with cycles,
/// and proves any. A member of a group gets a table in which only its own slabs are filled.
template <CellType Cell>
[[nodiscard]] Table<Cell> best_moves(const SectorStore& store, SweepContext& context,
                                     RankGroup& group, Sector sector, Unit unit = Unit::plies,
                                     MovesSwept swept = MovesSwept::all);

/// Where the first mill wins, gives each board that shows a mill its value as a finished game.
/// No quiet move leads to such a board, but a sector's counts include it.
template <CellType Cell>
void mark_standing_mills(const SweepContext& context, Table<Cell>& table);

}  // namespace moulin
