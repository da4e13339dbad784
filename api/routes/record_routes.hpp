#pragma once

#include <functional>
#include <string>

#include "api/call.hpp"
#include "records/record_reader.hpp"

// The routes that read and write records. They need no solved sector.

namespace moulin::api {

/// Visits the games of the body in their order, and returns the list of warnings.
[[nodiscard]] Json for_each_game(const Call& call, const Database& database,
                                 const std::function<void(const ReadGame&)>& visit);

[[nodiscard]] std::string read_games(const Call& call);
[[nodiscard]] std::string write_record(const Call& call);

}  // namespace moulin::api
