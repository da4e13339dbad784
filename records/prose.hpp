#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "records/record_builder.hpp"

// A line with words is a title or a remark, and is never played. But it may be a line of moves with
// a fault, or hold moves that were meant to be played.

namespace moulin {

/// What the text has shown so far of the game in which a line stands.
struct GameSoFar {
    std::size_t plies = 0;
    bool has_start = false;
    std::string title;
    int last_number = 0;        ///< Of the last move that had one.
    bool names_points = false;  ///< Some move was written as `d6`, and not as `5`.
    std::string number;         ///< Written, and still waiting for its move.
};

/// Whether the line stands where the next moves should, and begins as they do. Its first word is
/// then a bad move.
[[nodiscard]] bool continues_moves(const Tokens& tokens, const GameSoFar& game);

/// Such a line with a word or two as a comment where no move is due, as in `1. d6 f4 good`.
[[nodiscard]] Tokens with_notes_on_pairs(Tokens tokens);

struct ProseReport {
    InputError warning;
    /// The error, if the game may be wrong without what the line holds.
    std::optional<InputError> fault{};
};

/// None unless the line holds a move of this board, a position or the title of other rules, or may
/// be a heading that puts Black first.
[[nodiscard]] std::optional<ProseReport> report_on(const Rules& rules, std::string_view text,
                                                   const Tokens& tokens, const GameSoFar& game);

/// Whether words between moves are plainly the title of the next game, as `Game 2` is, or
/// `Cy v Di` below `Ann v Bo`.
[[nodiscard]] bool is_next_title(std::string_view words, const GameSoFar& game);

/// The same for a comment such as `# Game 2`.
[[nodiscard]] bool is_title_in_comment(std::string_view comment, const GameSoFar& game);

/// A warning if the last step and the words around it disagree on whose turn it is. `mover` was to
/// move before that step, and `is_first` says that no ply had been played.
[[nodiscard]] std::optional<InputError> doubt_on_turn(const RecordBuilder& builder, Color mover,
                                                      bool is_first);

/// The side that a label such as "W:", "Black's move" or "White (Ann)" names.
[[nodiscard]] std::optional<Color> side_named(std::string_view label);

/// The warning for a line that may put Black's column first, though it is not read so.
[[nodiscard]] InputError unread_heading(std::string_view line);

/// A warning with the move among its arguments, and in place of any `{}` in its text.
[[nodiscard]] InputError about_move(std::string_view move, const char* code, const char* text);

/// The warning for a move that was written where it is not played.
[[nodiscard]] InputError move_in_comment(std::string_view move);

/// Whether two texts have a word in common, as titles in a series do.
[[nodiscard]] bool share_a_word(std::string_view one, std::string_view other);

}  // namespace moulin
