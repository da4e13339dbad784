#pragma once

#include <string>

#include "api/call.hpp"

// The routes that apply the rules. They need no solved sector.

namespace moulin::api {

[[nodiscard]] std::string describe_game(const Call& call);
/// Unlike the other routes, it takes a position whose counts cannot arise.
[[nodiscard]] std::string describe_setup(const Call& call);

}  // namespace moulin::api
