#pragma once

#include "analysis/game_source.hpp"
#include "analysis/puzzles/puzzle.hpp"

namespace moulin {

struct PuzzleOptions {
    static constexpr std::size_t max_count = 100'000;

    int plies = 5;  ///< The `Puzzle::length`.
    std::size_t count = 10;
    std::uint64_t seed = 0;
    std::vector<Sector> sectors;      ///< None means all that are solved.
    std::uint64_t tries = 1'000'000;  ///< How many positions to look at before giving up.
    /// Limits the blocks that the search reads. It then looks through whole blocks instead of at
    /// scattered positions, so the same seed gives other puzzles.
    std::optional<std::uint64_t> blocks{};
    int barren_games = 300;  ///< So many games in a row with no puzzle end the search in games.
    std::function<void()> on_puzzle{};  ///< Is called as each is found, to show progress.
};

/// Throws InputError unless so many puzzles of that length may be asked for.
void check_puzzle_request(std::uint64_t count, int plies);

/// Whether a position with this evaluation can be a puzzle of that length.
[[nodiscard]] bool may_have_length(const Evaluation& evaluation, int plies);

/// Wins for White, to move, that differ by more than a symmetry; fewer than asked if the tries run
/// out. Unless sectors are named, they come from the games for as long as those yield any, and the
/// rest from the sectors' boards. Throws InputError if no win has that length, and DatabaseError on
/// a values-only database.
[[nodiscard]] std::vector<Puzzle> find_puzzles(const Database& database,
                                               const PuzzleOptions& options,
                                               const GameSource& games = nullptr);

}  // namespace moulin
