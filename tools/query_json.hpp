#pragma once

#include <string>
#include <string_view>

#include "analysis/rating.hpp"
#include "game/situation.hpp"

// What `query --json` and the HTTP API share.

namespace moulin::tools {

struct QueryOptions {
    RatingOptions rating;
    bool line = false;  ///< Adds the best line, at the price of rating the moves of each ply.
};

/// A position (empty for the start) and the moves played from it, as a user wrote them.
/// Throws InputError.
[[nodiscard]] Situation read_situation(const Database& database, std::string_view position,
                                       std::string_view moves);

/// The object of docs/query.md, on one line with no line end. Any thread may call it.
[[nodiscard]] std::string query_json(const Database& database, const Situation& situation,
                                     const QueryOptions& options = {});

}  // namespace moulin::tools
