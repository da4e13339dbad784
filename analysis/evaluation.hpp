#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "db/database.hpp"
#include "game/game.hpp"
#include "game/situation.hpp"

/// Everything in analysis/ that takes a Database may be called from many threads at once. It throws
/// InputError for an impossible position, and DatabaseError for a sector that cannot be read or a
/// Game under other rules than the database's.
namespace moulin {

/// A win or a loss that a rule turns into a draw.
struct Spoilt {
    Cause cause;                  ///< `move_limit` or `repetition`.
    Outcome outcome;              ///< What it would have been,
    std::optional<int> distance;  ///< and in how many plies.
    /// False if the search for repetitions reached its limit. The result may then still be
    /// `outcome`, but only the draw is reported, so that no win is promised without proof.
    bool proved = true;
    friend constexpr bool operator==(const Spoilt&, const Spoilt&) = default;
};

/// The result of perfect play for the side to move, with the rules of drawing applied.
struct Evaluation {
    Outcome outcome = Outcome::draw;
    /// In plies, as the rules' metric counts them; 0 once the game is won or lost. None for a draw,
    /// for a side that can only place (with distance to capture), and from a values-only database.
    std::optional<int> distance;
    std::optional<Spoilt> spoilt;
    friend constexpr bool operator==(const Evaluation&, const Evaluation&) = default;
};

/// The worst and the best possible outcome. They differ only if a draw is not `proved`.
[[nodiscard]] std::pair<Outcome, Outcome> outcome_bounds(const Evaluation& evaluation);

/// Whether a move with the evaluation `played` surely throws away the win or the draw of `best`.
[[nodiscard]] bool is_mistake(const Evaluation& best, const Evaluation& played);

/// Applies the move limit to the position's quiet plies. A finished game reads no sector.
[[nodiscard]] Evaluation evaluate(const Database& database, const Position& position);

/// The same for many, much faster: each block is read once. One bad position fails the call.
[[nodiscard]] std::vector<Evaluation> evaluate(const Database& database,
                                               std::span<const Position> positions);

/// Honours repetition too, as `rate_moves` does: this is the evaluation of the best move.
[[nodiscard]] Evaluation evaluate(const Database& database, const Game& game);
[[nodiscard]] Evaluation evaluate(const Database& database, const Situation& situation);

/// Whether a win or a loss in this unfinished position comes with a distance.
[[nodiscard]] bool has_distance(const Database& database, const Position& position);

}  // namespace moulin
