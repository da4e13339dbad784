#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "records/record_line.hpp"

// A line of mostly words is a title or a remark, but it may hold moves that were meant to be
// played.

namespace moulin {

/// What the text has shown so far of the game in which a line stands.
struct GameSoFar {
    std::size_t plies = 0;
    bool has_start = false;
    bool numbered = false;      ///< Some move had its number.
    bool names_points = false;  ///< Some move was written as `d6`, and not as `5`.
    bool awaits_move = false;   ///< A move number has come without its move.

    /// Whether a number could be that of the next move.
    [[nodiscard]] bool expects(const Token& number) const;
};

/// Whether the line stands where the next moves should, and begins as they do. Its first strange
/// word is then a bad move.
[[nodiscard]] bool continues_moves(const RecordLine& prose, const GameSoFar& game);

struct ProseReport {
    std::string message;
    bool is_fault;  ///< The game is likely to be wrong without what the line holds.
};

/// None unless the line holds a move of this board, or a position.
[[nodiscard]] std::optional<ProseReport> report_on(const Board& board, const RecordLine& prose,
                                                   const GameSoFar& game);

}  // namespace moulin
