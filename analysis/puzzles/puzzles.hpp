#pragma once

#include "analysis/data/sampling.hpp"
#include "analysis/puzzles/puzzle.hpp"
#include "analysis/symmetries.hpp"
#include "records/record.hpp"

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

/// Wins for White, to move, that differ by more than a symmetry; fewer than asked if the tries run
/// out. Unless sectors are named, they come from the games for as long as those yield any, and the
/// rest from the sectors' boards. Throws InputError if no win has that length, and DatabaseError on
/// a values-only database.
[[nodiscard]] std::vector<Puzzle> find_puzzles(const Database& database,
                                               const PuzzleOptions& options,
                                               const GameSource& games = nullptr);

struct RecordedPuzzleOptions {
    std::size_t count = PuzzleOptions::max_count;
    std::optional<int> plies{};  ///< Only wins of this `Puzzle::length`.
    bool missed = false;         ///< Only where a player chose another move, so in no variation.
};

/// Gathers the puzzles that stood in recorded games, each symmetry class once. They come in the
/// order of the games, and those of a line come before those of its variations.
/// A puzzle is the position as a diagram shows it, with no history but its bans.
class RecordedPuzzles {
public:
    /// The database must outlive it. Throws InputError for options out of range.
    RecordedPuzzles(const Database& database, const RecordedPuzzleOptions& options);

    /// `file` and `game` say where the record is from.
    void add(const Record& record, const std::string& file, std::uint64_t game);

    [[nodiscard]] const Rules& rules() const { return database_.rules(); }
    [[nodiscard]] bool is_full() const { return puzzles_.size() >= options_.count; }
    [[nodiscard]] const std::vector<Puzzle>& puzzles() const { return puzzles_; }

private:
    /// `first_ply` is the number of plies before the line, which begins at `start`.
    void add_line(const Record& record, const MoveSequence& line, const Position& start,
                  std::size_t first_ply, RecordedPly origin);
    void consider(Position position, const RecordedPly& origin);

    const Database& database_;
    RecordedPuzzleOptions options_;
    Symmetries symmetries_;
    PositionClasses taken_;
    std::vector<Puzzle> puzzles_;
};

}  // namespace moulin
