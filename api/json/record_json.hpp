#pragma once

#include "api/json/json.hpp"
#include "db/database.hpp"
#include "records/record.hpp"

// A game with its variations, marks and remarks, as /api/read gives it and /api/record takes it.

namespace moulin::api {

[[nodiscard]] Json record_json(const Rules& rules, const Record& record);

/// Plays every move. Throws InputError, which names the key or the move that is wrong.
[[nodiscard]] Record record_from_json(const Database& database, const Json& game);

}  // namespace moulin::api
