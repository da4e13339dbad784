#pragma once

#include <string>

#include "api/call.hpp"

// The routes that look values up.

namespace moulin::api {

[[nodiscard]] std::string rate_position(const Call& call);
[[nodiscard]] std::string evaluate_batch(const Call& call);
[[nodiscard]] std::string follow_move(const Call& call);
[[nodiscard]] std::string choose_move(const Call& call);
[[nodiscard]] std::string review_game(const Call& call);

}  // namespace moulin::api
