#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "game/text.hpp"

// What the readers of moves and records share. A take_ function removes what it reads from the
// front of the text, and else leaves the text alone. A read_ function is called through `attempt`.

namespace moulin {

using Spellings = std::initializer_list<std::string_view>;

/// Calls read(text), and puts back what that took off if it fails.
template <class Read>
auto attempt(std::string_view& text, Read read) {
    std::string_view rest = text;
    auto result = read(rest);
    if (result) text = rest;
    return result;
}

/// In either case, as `take_prefix` has it.
[[nodiscard]] inline bool begins_with_any(std::string_view text, Spellings spellings) {
    return take_prefix(text, spellings);
}

[[nodiscard]] inline bool is_one_of(std::string_view text, Spellings spellings) {
    return std::ranges::find(spellings, text) != spellings.end();
}

[[nodiscard]] inline bool holds_any(std::string_view text, Spellings parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

inline bool take_after_blanks(std::string_view& text, Spellings spellings) {
    return attempt(text,
                   [&](auto& rest) { return take_prefix(rest = trim_front(rest), spellings); });
}

inline std::string_view take_run(std::string_view& text, std::string_view letters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(letters));
    text.remove_prefix(run.size());
    return run;
}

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
