#pragma once

#include <cstdlib>

#include "game/value.hpp"

// A score is a value as one number that fits two bytes. The side to move prefers the greater.

namespace moulin {

using Score = int;

/// The score of a game that is won already. Each ply of distance brings a score nearer to a draw's.
inline constexpr Score top_score = (1 << 15) - 1;

[[nodiscard]] constexpr Score score_of(Value value) {
    return static_cast<int>(value.outcome) * (top_score - value.distance);
}

[[nodiscard]] inline Value value_with(Score score) {
    if (score == 0) return {};
    return {score > 0 ? Outcome::win : Outcome::loss, top_score - std::abs(score)};
}

/// What a search knows of a score from asking whether it reaches certain targets.
struct ScoreBounds {
    Score least = -top_score;
    Score most = top_score;

    [[nodiscard]] bool decide(Score target) const { return target <= least || target > most; }
    void narrow(Score target, bool reached) {
        *this = reached ? ScoreBounds{target, most} : ScoreBounds{least, target - 1};
    }
};

}  // namespace moulin
