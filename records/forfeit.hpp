#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/position.hpp"

namespace moulin {

/// A way to lose that the board does not show.
enum class Forfeit : std::uint8_t { time, resignation, illegal_move, engine_failure };

/// The tags in which a record says why its game ended.
inline constexpr const char* termination_tag = "Termination";
inline constexpr const char* termination_details_tag = "TerminationDetails";

/// For programs: the enumerator's name.
[[nodiscard]] std::string_view to_string(Forfeit forfeit);

/// By that name, or by PGN's, such as "time forfeit".
[[nodiscard]] std::optional<Forfeit> find_forfeit(std::string_view name);

/// Such as "White wins: Black resigned", with no full stop. A detail follows in brackets.
[[nodiscard]] std::string describe(Forfeit forfeit, Color loser, std::string_view detail);

}  // namespace moulin
