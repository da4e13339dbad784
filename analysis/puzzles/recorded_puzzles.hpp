#pragma once

#include "analysis/puzzles/puzzles.hpp"
#include "analysis/symmetries.hpp"
#include "records/record.hpp"

namespace moulin {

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
