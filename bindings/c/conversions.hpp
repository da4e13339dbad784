#pragma once

#include <moulin/moulin.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "analysis/rating.hpp"

// Between the structures of the C API and the library's own.

namespace moulin::bindings {

// These throw InputError for a number that does not fit its field, or for a ban that is none.
[[nodiscard]] Position from_c(const Rules& rules, const moulin_position& position);
[[nodiscard]] Position from_c(const Rules& rules, const moulin_state& state);
[[nodiscard]] Move from_c(const Rules& rules, const moulin_move& move);
[[nodiscard]] Move from_c(const Rules& rules, const moulin_turn& turn);

// These throw Inexpressible if the structure cannot hold it all, and then leave it as it was.
void store(const Rules& rules, const Position& position, moulin_position& into);
void store(const Rules& rules, const Position& position, moulin_state& into);
void store(const Rules& rules, const Move& move, moulin_move& into);
void store(const Rules& rules, const Move& move, moulin_turn& into);
void store(const Rules& rules, const RatedMove& rated, moulin_rated_move& into);
void store(const Rules& rules, const RatedMove& rated, moulin_rated_turn& into);
void store(const Rules& rules, const Setup& setup, moulin_pending& into);
void store(const Rules& rules, const Setup& setup, moulin_pending_turn& into);
void store(const Rules& rules, const Evaluation& evaluation, moulin_value& into);

/// Throws Inexpressible if the move is too much for a `moulin_move`.
void require_one_victim(const Rules& rules, const Move& move);

/// Writes as many as fit, or none if one of those cannot be, and returns how many there are.
template <class From, class To>
std::size_t store_list(const Rules& rules, const std::vector<From>& items, std::span<To> room) {
    const std::size_t count = std::min(items.size(), room.size());
    if constexpr (std::is_same_v<To, moulin_move> || std::is_same_v<To, moulin_rated_move>) {
        To trial{};
        for (std::size_t i = 0; i < count; ++i) store(rules, items[i], trial);
    }
    for (std::size_t i = 0; i < count; ++i) store(rules, items[i], room[i]);
    return items.size();
}

}  // namespace moulin::bindings
