#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/error.hpp"
#include "game/text.hpp"

// The spellings of one move, before any board gives it a meaning. A take_ function removes what it
// reads from the front of the text, and else leaves the text alone. A read_ function is called
// through `attempt`.

namespace moulin {

/// Whose spelling a text is in. That of OpenSpiel's numbers and of the Morabaraba federation
/// (MSSA) cannot be told from the text.
enum class Notation : std::uint8_t { automatic, openspiel, malom, codingame, mssa };

/// As `--notation` takes it; empty for `automatic`.
[[nodiscard]] std::string_view to_string(Notation notation);

/// The names of all but `automatic`.
[[nodiscard]] std::vector<std::string> notation_names();

/// By its name in either case; automatic if that is empty. Throws InputError.
[[nodiscard]] Notation parse_notation(std::string_view name);

/// The error with the advice that its text may be in this notation, which must be named.
[[nodiscard]] InputError suggest(Notation notation, const InputError& error);

/// Each part is a point's name in lower case, or its number in reading order from 1, or empty.
struct WrittenMove {
    std::string from;
    std::string to;
    std::string victim;
    /// It is one of OpenSpiel's actions, in which a lone point is the victim if a capture is owed.
    bool is_action = false;
    /// Its notation has names for the standard 24 points only.
    bool needs_standard_board = false;
};

/// Takes a move off a text that begins with no blank, and else leaves the text alone.
/// A second capture, as in `d6xg1xa4`, is left to be a move of its own.
[[nodiscard]] std::optional<WrittenMove> take_move(std::string_view& text, Notation notation);

/// Whether a text begins as CodinGame's moves do.
[[nodiscard]] bool starts_codingame_move(std::string_view text);

/// Our name of the federation's point, such as "a7" for "e1"; empty if it has no such point.
[[nodiscard]] std::string_view point_of_mssa(std::string_view name);

inline std::string_view take_digits(std::string_view& text) {
    return take_run(text, "0123456789");
}

inline bool take_dash(std::string_view& text) {
    return take_after_blanks(text, {"-", "‐", "‑", "‒", "–", "—", "−"});
}

/// What stands between the items of a list, such as a comma or a quote.
inline bool take_separator(std::string_view& text) {
    return take_prefix(text, {",", "+", "|", "/", "]", "\"", "'", "`", "“", "”", "„", "‘", "’"});
}

/// Whether any word ends where this text begins.
[[nodiscard]] inline bool ends_word(std::string_view text) {
    return text.empty() || trim_front(text.substr(0, 3)).size() < text.substr(0, 3).size() ||
           std::string_view("{}()[;,!?$#+").find(text[0]) != std::string_view::npos ||
           take_prefix(text, {"（", "）", "｛", "｝", "【", "】"});
}

/// The same for a move, which a separator ends too.
[[nodiscard]] inline bool ends_move(std::string_view text) {
    return ends_word(text) || take_separator(text);
}

}  // namespace moulin
