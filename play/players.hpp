#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "analysis/rating.hpp"
#include "db/database.hpp"
#include "game/game.hpp"
#include "play/estimate.hpp"

namespace moulin {

/// Chooses moves. One thread uses a player at a time; the same seed and calls give the same moves.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    /// A legal move. Throws InputError if the game is over.
    [[nodiscard]] virtual Move choose(const Game& game) = 0;
};

enum class Level : std::uint8_t {
    beginner,  ///< Closes a mill when it can, and sees no threat.
    easy,      ///< Searches two plies.
    medium,    ///< Searches four plies, and judges more than material.
    hard,      ///< Plays from the database, but one move in six as `medium` does.
    perfect,   ///< Never makes a mistake, and among equal moves sets traps.
};

inline constexpr std::array all_levels{Level::beginner, Level::easy, Level::medium, Level::hard,
                                       Level::perfect};

[[nodiscard]] std::string_view to_string(Level level);
/// In either case. Throws InputError, which lists the levels.
[[nodiscard]] Level parse_level(std::string_view name);

/// The limits on the search of `hard` and `perfect` for each move; see `RatingOptions`.
struct SearchLimits {
    int horizon = default_horizon;
    std::optional<std::uint64_t> blocks{};
};

/// `hard` and `perfect` need distances: on a values-only database this throws DatabaseError.
[[nodiscard]] std::unique_ptr<Player> make_player(const Database& database, Level level,
                                                  std::uint64_t seed, SearchLimits limits = {});

/// Perfect too, but sets no traps: it chooses at random among the moves of the best value,
/// distance and forced gain, which is far quicker. Needs distances.
[[nodiscard]] std::unique_ptr<Player> make_plain_perfect_player(const Database& database,
                                                                std::uint64_t seed);

inline constexpr int max_search_depth = 12;

/// Searches `depth` plies with no database, and chooses at random among equals.
/// Throws InputError unless the depth is from 1 to `max_search_depth`.
[[nodiscard]] std::unique_ptr<Player> make_alpha_beta_player(
    int depth, std::uint64_t seed, Judgement judgement = Judgement::positional);

}  // namespace moulin
