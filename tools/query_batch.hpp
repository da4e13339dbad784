#pragma once

#include "db/database.hpp"
#include "tools/command_line.hpp"
#include "tools/query_json.hpp"

namespace moulin::tools {

/// Answers each line of standard input: with a value and a distance, or, given options, with the
/// object of `query --json`. Returns the status of the first bad line.
[[nodiscard]] Status query_batch(const Database& database, const std::optional<QueryOptions>& json);

}  // namespace moulin::tools
