#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace moulin {

/// Legal moves with which a game is to begin.
struct OpeningLine {
    Position start;
    std::vector<Move> moves{};

    [[nodiscard]] Game game(const Rules& rules) const;
    friend bool operator==(const OpeningLine&, const OpeningLine&) = default;
};

inline constexpr std::size_t max_opening_lines = 50'000;
/// How the indented tree of `moulin openings` begins, which would be misread as games.
inline constexpr std::string_view readable_tree_heading = "Openings from ";

/// Reads one or more lines, in their order, from any of these:
/// - a table with the column `moves`, and perhaps `start`;
/// - records, of which each variation is a line too;
/// - a text with no tags and no move numbers, which has a list of moves or a position on each line.
///
/// Throws InputError, also for what a reader of records would only warn of.
[[nodiscard]] std::vector<OpeningLine> read_opening_book(const Rules& rules, std::string_view text);

}  // namespace moulin
