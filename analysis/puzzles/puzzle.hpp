#pragma once

#include "analysis/rating.hpp"

namespace moulin {

/// Where in a recorded game a puzzle was found.
struct RecordedPly {
    std::string file;
    std::uint64_t game = 0;  ///< Within the file, from 1.
    std::optional<std::string> white{};
    std::optional<std::string> black{};
    int number = 0;                ///< That of the move.
    std::optional<Move> played{};  ///< None if the record stops there.
    bool in_variation = false;
};

/// A position in which one move wins and no other does, or one holds the draw and all others lose.
struct Puzzle {
    /// Where the position comes from. A board drawn from a sector may not arise in play.
    enum class Source : std::uint8_t { board, play, record };

    Position position;
    Evaluation evaluation;
    /// That move, then best play for as long as the win's `length`.
    std::vector<Move> solution;
    Source source = Source::board;
    std::optional<RecordedPly> recorded{};
    std::optional<ForcedGain> forced{};

    /// The plies of the win: its distance, or else its forced gain. None if it has neither.
    [[nodiscard]] std::optional<int> length() const {
        return forced ? forced->plies : evaluation.distance;
    }
};

/// The puzzle in a position that has no quiet plies behind it, if it is one. With `plies`, only a
/// win of that length is.
[[nodiscard]] std::optional<Puzzle> puzzle_in(const Database& database, const Position& position,
                                              Puzzle::Source source, std::optional<int> plies);

/// For programs: "board", "play" or "record".
[[nodiscard]] std::string_view to_string(Puzzle::Source source);

/// What the last ply of the solution does: "end", "capture" or "placement". With distance to
/// capture it may be the loser's move, and then the last two have the prefix "opponent_".
/// None if the puzzle has no length.
[[nodiscard]] std::optional<std::string> last_ply_of(const Rules& rules, const Puzzle& puzzle);

/// The task, with no last full stop, such as "White to move and win in 5 plies".
[[nodiscard]] std::string describe_task(const Rules& rules, const Puzzle& puzzle);
/// Such as "Game 3 of club.pgn: Ann - Bo; 5. b4 was played". Empty if it is from no record.
[[nodiscard]] std::string describe_origin(const Board& board, const Puzzle& puzzle);

}  // namespace moulin
