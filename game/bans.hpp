#pragma once

#include <string>
#include <string_view>

#include "game/position.hpp"

// The bans of a position, as its text states them.

namespace moulin {

inline constexpr std::string_view ban_prefix = "ban:";

/// Sets that side's ban if the banned move would close a mill. Returns whether it did.
bool impose_ban(const Rules& rules, Position& position, Color color, Ban ban);

/// Reads `ban:FROM-TO` into a position that has its stones. The stone on the first point tells
/// whose ban it is. Throws InputError.
void read_ban(const Rules& rules, std::string_view word, Position& position);

/// Such as `d6-d7`.
[[nodiscard]] std::string banned_move(const Board& board, Ban ban);

/// Each ban that is in force, after a blank; White's comes first.
[[nodiscard]] std::string bans_text(const Board& board, const Position& position);

}  // namespace moulin
