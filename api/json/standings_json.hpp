#pragma once

#include <span>
#include <string>

#include "api/json/json.hpp"
#include "play/tournament.hpp"

namespace moulin::api {

/// The `standings` of the players with these names, and the `match` if they are two.
[[nodiscard]] Json standings_json(std::span<const std::string> names,
                                  std::span<const FinishedGame> games);

}  // namespace moulin::api
