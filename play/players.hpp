#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "analysis/random.hpp"
#include "analysis/rating.hpp"
#include "play/search.hpp"

namespace moulin {

enum class Level : std::uint8_t {
    beginner,  ///< Closes a mill when it can, and sees no threat.
    easy,      ///< Searches two plies.
    medium,    ///< Searches four plies, and judges more than material.
    hard,      ///< Plays from the database, but one move in six as `medium` does.
    perfect,   ///< Never makes a mistake in a solved sector, and among equal moves sets traps.
};

inline constexpr std::array<std::string_view, 5> level_names{"beginner", "easy", "medium", "hard",
                                                             "perfect"};

[[nodiscard]] std::string_view to_string(Level level);
/// The level of that name, in lower case.
[[nodiscard]] std::optional<Level> find_level(std::string_view name);
/// In either case. Throws InputError, which lists the levels.
[[nodiscard]] Level parse_level(std::string_view name);

/// Chooses moves as a level does. Where the database lacks a position, `hard` and `perfect` search.
/// One thread uses a player at a time; the same seed and calls give the same moves.
class Player {
public:
    /// Only the horizon and the blocks of `limits` count. `hard` and `perfect` need distances: on a
    /// values-only database this throws DatabaseError.
    Player(Database database, Level level, std::uint64_t seed, const RatingOptions& limits = {});

    [[nodiscard]] Level level() const { return level_; }
    /// A whole turn, which completes the pending move if there is one. Throws InputError if the
    /// game is over.
    [[nodiscard]] Choice choose(const Game& game, const std::optional<Move>& pending = {});

private:
    Database database_;
    Level level_;
    RatingOptions limits_;
    Random lapses_;  ///< Decides which moves `hard` plays as `medium`.
    Random rating_;  ///< These two choose among equal moves.
    Random search_;
};

}  // namespace moulin
