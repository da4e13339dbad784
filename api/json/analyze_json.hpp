#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/review.hpp"

// The objects of docs/analyze.md, each on one line with no line end. Any thread may make them.

namespace moulin::api {

/// `file` is empty if there is none. `fault` is the error that cut the record short, if one did.
[[nodiscard]] std::string review_json(const Rules& rules, std::string_view file, std::uint64_t game,
                                      const Record& record, const Review& review,
                                      std::string_view fault = {});

/// The object that replaces the review of a game which could not be reviewed.
[[nodiscard]] std::string failed_review_json(std::string_view file, std::uint64_t game,
                                             std::string_view message);

}  // namespace moulin::api
