#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_scanner.hpp"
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

private:
    std::vector<Tag> tags_;
    int start_rank_ = 1;
};

}  // namespace moulin
