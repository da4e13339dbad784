#pragma once

#include <cstdint>
#include <string_view>

namespace moulin {

enum class Outcome : std::int8_t { loss = -1, draw, win };

[[nodiscard]] constexpr Outcome operator-(Outcome outcome) {
    return static_cast<Outcome>(-static_cast<int>(outcome));
}

[[nodiscard]] constexpr std::string_view to_string(Outcome outcome) {
    if (outcome == Outcome::draw) return "draw";
    return outcome == Outcome::win ? "win" : "loss";
}

/// The result of perfect play, always as seen by the side to move.
struct Value {
    Outcome outcome = Outcome::draw;
    int distance = 0;  ///< In plies, counted as the rules' metric says; zero for a draw.

    friend constexpr bool operator==(Value, Value) = default;
};

/// Whether a player prefers `a` to `b`: the winner hurries and the loser delays.
[[nodiscard]] constexpr bool better(Value a, Value b) {
    if (a.outcome != b.outcome) return a.outcome > b.outcome;
    return a.outcome == Outcome::win ? a.distance < b.distance : a.distance > b.distance;
}

}  // namespace moulin
