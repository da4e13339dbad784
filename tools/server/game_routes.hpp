#pragma once

#include <string>

#include "tools/server/call.hpp"

// The routes that apply the rules and read and write records. They need no solved sector.

namespace moulin::server {

[[nodiscard]] std::string describe_game(const Call& call);
[[nodiscard]] std::string read_games(const Call& call);
[[nodiscard]] std::string write_record(const Call& call);

}  // namespace moulin::server
