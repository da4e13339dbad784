#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "game/notation/move_text.hpp"

// What the readers of each spelling share. A take_ function removes what it reads from the front
// of the text, and else leaves the text alone. A read_ function is called through `attempt`.

namespace moulin {

/// Calls read(text), and puts back what that took off if it fails.
template <class Read>
auto attempt(std::string_view& text, Read read) {
    std::string_view rest = text;
    auto result = read(rest);
    if (result) text = rest;
    return result;
}

bool take_after_blanks(std::string_view& text, std::initializer_list<std::string_view> spellings);
std::string_view take_run(std::string_view& text, std::string_view letters);
std::string_view take_digits(std::string_view& text);
bool take_dash(std::string_view& text);
/// What stands between the items of a list, such as a comma or a quote.
bool take_separator(std::string_view& text);

/// Whether any word ends where this text begins.
[[nodiscard]] bool ends_word(std::string_view text);
/// The same for a move, which a separator ends too.
[[nodiscard]] bool ends_move(std::string_view text);

/// `d6`, `5`, or `(2,1)` as Sanmill's older releases have it.
std::optional<std::string> read_point(std::string_view& text);
/// `xg1`, or GoldToken's `, take g1`.
std::optional<std::string> read_victim(std::string_view& text);

/// `d6-d5xg1`, with points as `read_point` has them, and GoldToken's `Place to d6, take g1`.
std::optional<WrittenMove> read_plain_move(std::string_view& text);
/// `PLACE;A1`, `PLACE&TAKE;A1;D1`, `MOVE;A1;D1` or `MOVE&TAKE;A1;D1;D2`.
std::optional<WrittenMove> read_codingame_move(std::string_view& text);
/// `Point 21` and `Move 10 -> 3`, or Kaggle's `Place at point 21` and `Move point 10 -> point 3`.
std::optional<WrittenMove> read_openspiel_words(std::string_view& text);
/// An action's number, or a move in a spelling that does not begin with a number.
std::optional<WrittenMove> read_openspiel_move(std::string_view& text);
/// `E1-E2xA6`.
std::optional<WrittenMove> read_mssa_move(std::string_view& text);

/// Whether a text begins as CodinGame's moves do.
[[nodiscard]] bool starts_codingame_move(std::string_view text);
/// Our name of the federation's point, such as "a7" for "e1"; empty if it has no such point.
[[nodiscard]] std::string_view point_of_mssa(std::string_view name);

}  // namespace moulin
