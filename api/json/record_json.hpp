#pragma once

#include <string>
#include <string_view>

#include "api/json/json.hpp"
#include "db/database.hpp"
#include "records/record.hpp"

// A game with its variations, marks and remarks, as /api/read gives it and /api/record takes it.

namespace moulin::api {

[[nodiscard]] Json record_json(const Rules& rules, const Record& record);

/// Plays every move. Throws InputError, which names the key or the move that is wrong.
[[nodiscard]] Record record_from_json(const Database& database, const Json& game);

/// Gives the record this result, and the tag that says why.
void set_forfeit(Record& record, Forfeit forfeit, Color loser);

/// The result that a text names. Throws InputError.
[[nodiscard]] std::string claimed_result(std::string_view text);

}  // namespace moulin::api
