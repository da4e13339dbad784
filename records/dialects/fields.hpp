#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_scanner.hpp"
#include "records/dialects/dialects.hpp"
#include "records/record.hpp"

// A row of a table and an object of JSON are both values with names, and the names mean the same.

namespace moulin {

/// Each name is as `letters_and_digits` gives it.
using Fields = std::vector<Tag>;

/// The side that a label such as "W:", "Black's move" or "White (Ann)" names.
[[nodiscard]] std::optional<Color> side_named(std::string_view label);

[[nodiscard]] bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names);
[[nodiscard]] bool holds_any(std::string_view name, std::initializer_list<std::string_view> parts);

/// Whether a text holds a move that names its points, or a mistyped one, and no word.
[[nodiscard]] bool is_only_moves(std::string_view text, Notation notation);

[[nodiscard]] bool begins_with_move(std::string_view text, Notation notation);

/// Whether a token is `...`, or a `?` that marks no move. The scanner gives these as dividers.
[[nodiscard]] bool is_placeholder(const Token& token);

/// The warning for a line that may put Black's column first, though it is not read so.
[[nodiscard]] InputError unread_heading(std::string_view line);

/// Adds the tokens of a text, with the side if one is given.
void add_tokens(std::vector<Token>& tokens, std::string_view text, std::optional<Color> side,
                Notation notation);

/// The ply that the fields spell out or give by its points, or else White's ply and then Black's.
[[nodiscard]] std::vector<Token> moves_in(const Fields& fields, Notation notation);

/// The tags of a game: its names, result, start and rules.
class GameTags {
public:
    /// Each field replaces what earlier calls, for the objects around it, said of the same thing.
    void add(const Fields& fields);
    [[nodiscard]] const std::vector<Tag>& tags() const { return tags_; }
    /// Adds the game that has these tags and moves, and begins in that line.
    void add_game_to(RecordText& text, std::vector<Token> moves, std::uint64_t line) const;

private:
    std::vector<Tag> tags_;
    int start_rank_ = 1;
    bool black_begins_ = false;
    bool is_blacks_turn_ = false;  ///< At the start or at the end.
    std::string stones_;           ///< A line for each, of a board that may be the first or last.
};

}  // namespace moulin
