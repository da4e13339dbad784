#pragma once

#include "analysis/review.hpp"
#include "analysis/summary.hpp"
#include "api/json/json.hpp"
#include "play/tournament.hpp"

// How recorded games went: the objects of docs/analyze.md, and a tournament's standings.

namespace moulin::api {

/// `file` is empty if there is none. `fault` is the error that cut the record short, if one did.
[[nodiscard]] Json review_json(const Rules& rules, std::string_view file, std::uint64_t game,
                               const Record& record, const Review& review,
                               std::string_view fault = {});

/// With so many of the positions where most went wrong.
[[nodiscard]] Json summary_json(const Summary& summary, std::size_t positions);

/// The `standings` of the players with these names, and the `match` if they are two.
[[nodiscard]] Json standings_json(std::span<const std::string> names,
                                  std::span<const FinishedGame> games);

}  // namespace moulin::api
