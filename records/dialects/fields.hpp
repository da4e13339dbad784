#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/dialects/dialects.hpp"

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

/// The warning for a line that may put Black's column first, though it is not read so.
[[nodiscard]] InputError unread_heading(std::string_view line);

/// The warning for a move that was written where it is not played.
[[nodiscard]] InputError move_in_comment(std::string_view move);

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
    /// Empty if none is given.
    [[nodiscard]] std::string_view start() const;
    /// Adds the game that has these tags and moves.
    void add_game_to(GameCollector& games, std::vector<Token> moves) const;

private:
    std::vector<Tag> tags_;
    int start_rank_ = 1;
    bool black_begins_ = false;
    bool is_blacks_turn_ = false;  ///< At the start or at the end.
    std::string stones_;           ///< A line for each, of a board that may be the first or last.
};

/// Adds a fault that stands for a whole game.
void add_faulty_game(GameCollector& games, const InputError& fault);

}  // namespace moulin
