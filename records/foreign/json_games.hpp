#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "records/record.hpp"

// Lists of moves and opening books in JSON.

namespace moulin {

/// Gathers the lines of one JSON value out of a longer text.
class JsonGatherer {
public:
    /// Whether a line begins a JSON value, and not a tag, a comment or a plain list of moves.
    /// `next` is the line after it, which a brace on a line of its own needs.
    [[nodiscard]] static bool begins(std::string_view line, std::string_view next);

    /// Returns whether the value is complete. Throws InputError if it nests too deeply.
    bool add(std::string_view line);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    int depth_ = 0;
};

struct JsonGames {
    struct Entry {
        std::vector<Tag> tags;
        std::string moves;  ///< As a plain list.
    };

    std::vector<Entry> games;
    /// The keys of other lists of moves, such as a book's good replies, which are no games.
    std::vector<std::string> unread_keys;
};

/// Throws InputError if the text is not JSON.
[[nodiscard]] JsonGames read_json_games(std::string_view text);

}  // namespace moulin
