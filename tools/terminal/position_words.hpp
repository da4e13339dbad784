#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "game/bans.hpp"
#include "game/moves.hpp"
#include "game/words.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {

/// A sentence that names the move which that side may not play next, and why; none if it is free.
[[nodiscard]] inline std::optional<std::string> ban_notice(const Board& board,
                                                           const Position& position, Color color) {
    const std::optional<Ban> ban = ban_in_force(board, position, color);
    if (!ban) return std::nullopt;
    return fmt::format(
        "{} is banned on {}'s next move: that stone has just left one mill to close\n"
        "another, and may not go straight back.",
        banned_move(board, *ban), name_of(color));
}

/// What a distance to capture counts to from here, such as "a capture or the end".
[[nodiscard]] inline std::string_view distance_goal(const Position& position) {
    const bool placing = position.mover.in_hand + position.opponent.in_hand > 0;
    return placing ? "a capture, a placement or the end" : "a capture or the end";
}

/// Says that a budget of so many blocks has cut a search short, and how to search further.
[[nodiscard]] inline std::string cut_notice(std::uint64_t blocks) {
    return fmt::format(
        "A search was cut short at {} blocks, so a forced gain or a line may be missing.\n"
        "The values are exact. To search further, add --blocks {}.",
        blocks, std::max<std::uint64_t>(10 * blocks, 100));
}

/// Why a move is not exact where the database in that folder lacks the position, and the remedy.
[[nodiscard]] inline std::string inexact_notice(const std::filesystem::path& folder) {
    return fmt::format("not exact: the database lacks this position, which `{}` would add",
                       command_on("solve", folder));
}

}  // namespace moulin::tools
