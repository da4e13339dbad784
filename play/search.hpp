#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "db/database.hpp"
#include "game/game.hpp"

// Alpha-beta search, for levels that look nothing up and for positions that a database lacks.

namespace moulin {

/// What a player without a database looks at.
enum class Judgement : std::uint8_t {
    material,    ///< Stones; and between equals, the slides that are free.
    positional,  ///< Also threats, and lines that one side has to itself.
};

struct Choice {
    Move move;
    /// The outcome for the side that plays the move, if it is proved that no move has a better one.
    /// The move is then called exact.
    std::optional<Outcome> proved{};
};

/// The best of these moves of the game by a search of `depth` plies; the first among equals.
[[nodiscard]] Move search_move(const Game& game, std::span<const Move> moves, int depth,
                               Judgement judgement);

/// The same by a search that deepens for a fixed amount of work. Where a line enters a sector that
/// the database holds, it takes the value from there, for as long as the budget of blocks lasts.
[[nodiscard]] Choice search_move(const Game& game, std::span<const Move> moves,
                                 const Database& database, std::optional<std::uint64_t> blocks);

}  // namespace moulin
