#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "records/dialects/dialects.hpp"

// A row of a table and an object of JSON are both values with names, and the names mean the same.

namespace moulin {

/// Each name is as `letters_and_digits` gives it.
using Fields = std::vector<Tag>;

/// Of the first of these fields that is not empty.
[[nodiscard]] std::string_view value_of(const Fields& fields, Spellings names);

/// The ply that the fields spell out or give by its points, or else White's ply and then Black's.
[[nodiscard]] Tokens moves_in(const Fields& fields, Notation notation);

/// The tags of a game: its names, result, start and rules.
class GameTags {
public:
    /// Each field replaces what earlier calls, for the objects around it, said of the same thing.
    void add(const Fields& fields);
    /// Empty if none is given.
    [[nodiscard]] std::string_view start() const;
    /// Adds the game that has these tags and moves.
    void add_game_to(GameCollector& games, Tokens moves) const;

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
