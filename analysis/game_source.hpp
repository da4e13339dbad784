#pragma once

#include <functional>
#include <span>
#include <vector>

#include "game/game.hpp"

namespace moulin {

/// Gives another whole game from the start at each call. play/self_play.hpp makes one.
using GameSource = std::function<Game()>;

/// The positions that have no ban in force, so that a diagram shows them in full. Their counts of
/// quiet plies are reset.
[[nodiscard]] inline std::vector<Position> diagrams_of(const Board& board,
                                                       std::span<const Position> positions) {
    std::vector<Position> diagrams;
    for (const Position& position : positions) {
        const auto is_banned = [&](Color color) {
            return ban_in_force(board, position, color).has_value();
        };
        if (is_banned(Color::white) || is_banned(Color::black)) continue;
        diagrams.push_back({position.mover, position.opponent, position.to_move});
    }
    return diagrams;
}

}  // namespace moulin
