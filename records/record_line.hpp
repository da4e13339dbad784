#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_scanner.hpp"
#include "records/record.hpp"

namespace moulin {

/// One line of a file of games, told apart by its looks alone.
struct RecordLine {
    enum class Kind : std::uint8_t {
        blank,
        tags,
        broken_tag,
        position,     ///< `text` is a position in any notation.
        command,      ///< The same, or empty for the start, and `tokens` are the moves from it.
        option,       ///< The one of `tags` is an option of Sanmill's for a rule.
        prose,        ///< A title, or the text of a web page.
        moves,        ///< `text` is a title that stood before them, or empty.
        json_game,    ///< `tags` and `tokens` are a whole game.
        broken_json,  ///< `text` says what is wrong.
    };

    Kind kind = Kind::blank;
    std::string text{};
    std::vector<Tag> tags{};
    std::vector<Token> tokens{};
};

/// Only a line of moves changes the scanner. Throws InputError if variations nest too deeply.
[[nodiscard]] RecordLine read_record_line(std::string_view line, MoveScanner& scanner);

}  // namespace moulin
