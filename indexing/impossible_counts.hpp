#pragma once

#include <optional>
#include <vector>

#include "game/error.hpp"
#include "game/position.hpp"
#include "game/situation.hpp"
#include "indexing/sector_graph.hpp"

// Why the counts of a position cannot arise, and what would cure that.

namespace moulin {

/// The error for a position whose sector is not in the graph. Its text gives the nearest position
/// that can arise, if there is one. These are its codes and arguments:
///
///     too_many_stones   color, count, most
///     too_few_stones    color, count, least
///     wrong_turn        color (the side whose move it must be)
///     uneven_hands      white, black (in hand), white_placed, black_placed
///     too_many_captures color, count (the stones that this side has lost)
[[nodiscard]] InputError impossible_counts(const SectorGraph& graph, const Position& position);

/// A board as a player sees it, on which the side to move may still owe captures.
struct Diagram {
    Position position;
    int owed = 0;  ///< The stones that this side has still to take.
    friend bool operator==(const Diagram&, const Diagram&) = default;
};

[[nodiscard]] Diagram diagram_of(const Setup& setup);

/// None if the diagram can arise. Beside the codes above and those of `before_the_mill`, there is
/// `owes_out_of_turn` with a `color`: the hands do not let that side have just closed a mill.
[[nodiscard]] std::optional<InputError> why_impossible(const SectorGraph& graph,
                                                       const Diagram& diagram);

/// Diagrams with the same stones that can arise, the likeliest first: the nearest, and the one with
/// all stones placed. A capture stays owed if any hands and turn allow it.
[[nodiscard]] std::vector<Diagram> cures_for(const SectorGraph& graph, const Diagram& diagram);

}  // namespace moulin
