#pragma once

#include <moulin/moulin.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "analysis/rating.hpp"

// Between the structures of the C API and the library's own.

namespace moulin::bindings {

// These throw InputError for a number that does not fit its field, or for an impossible ban.
[[nodiscard]] Position from_c(const Rules& rules, const moulin_state& state);
[[nodiscard]] Move from_c(const Rules& rules, const moulin_turn& turn);

[[nodiscard]] moulin_state to_c(const Board& board, const Position& position);
[[nodiscard]] moulin_turn to_c(const Move& move);
[[nodiscard]] moulin_value to_c(const Evaluation& evaluation);
[[nodiscard]] moulin_rated_turn to_c(const RatedMove& rated);
[[nodiscard]] moulin_pending_turn to_c(const Rules& rules, const Setup& setup);
[[nodiscard]] moulin_ending ending_of(const Game& game);

/// Writes as many as fit, and returns how many there are.
template <class From, class To>
std::size_t write_list(const std::vector<From>& items, std::span<To> room) {
    for (std::size_t i = 0; i < std::min(items.size(), room.size()); ++i) room[i] = to_c(items[i]);
    return items.size();
}

}  // namespace moulin::bindings
