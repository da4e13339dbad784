#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "game/position.hpp"

namespace moulin::tools {

/// A sentence that names the move which that side may not play next, and why; none if it is free.
[[nodiscard]] std::optional<std::string> ban_notice(const Board& board, const Position& position,
                                                    Color color);

/// What a distance to capture counts to from here, such as "a capture or the end".
[[nodiscard]] std::string_view distance_goal(const Position& position);

/// Says that a budget of so many blocks has cut a search short, and how to search further.
[[nodiscard]] std::string cut_notice(std::uint64_t blocks);

/// Why a move is not exact where the database in that folder lacks the position, and the remedy.
[[nodiscard]] std::string inexact_notice(const std::filesystem::path& folder);

}  // namespace moulin::tools
