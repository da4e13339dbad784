#include "game/notation/spellings.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

constexpr int openspiel_points = 24;

/// OpenSpiel counts the standard board's points in reading order from 0.
std::string openspiel_point(int index) {
    constexpr std::string_view names = "a7d7g7b6d6f6c5d5e5a4b4c4e4f4g4c3d3e3b2d2f2a1d1g1";
    return std::string(names.substr(2 * static_cast<std::size_t>(index), 2));
}

std::optional<int> take_below(std::string_view& text, int bound) {
    take_after_blanks(text, {"point"});
    text = trim_front(text);
    const auto number = to_int(take_digits(text));
    return number && *number < bound ? number : std::nullopt;
}

WrittenMove move_of_action(int action) {
    const int from = action / openspiel_points - 1;
    return {from < 0 ? "" : openspiel_point(from), openspiel_point(action % openspiel_points), "",
            true, true};
}

}  // namespace

std::optional<WrittenMove> take_openspiel_words(std::string_view& text) {
    std::string_view rest = text;
    std::optional<int> from = -1;
    if (take_prefix(rest, {"move"})) {
        from = take_below(rest, openspiel_points);
        if (!from || !take_after_blanks(rest, {"->", "→"})) return std::nullopt;
    } else if (!take_prefix(rest, {"point", "place at point"})) {
        return std::nullopt;
    }
    const auto to = take_below(rest, openspiel_points);
    if (!to || !ends_move(rest)) return std::nullopt;
    text = rest;
    return move_of_action(openspiel_points * (*from + 1) + *to);
}

std::optional<WrittenMove> take_openspiel_move(std::string_view& text) {
    if (!is_digit(text[0])) return take_move(text, Notation::automatic);
    std::string_view rest = text;
    const auto action = take_below(rest, openspiel_points * (openspiel_points + 1));
    if (!action || !ends_move(rest)) return std::nullopt;
    text = rest;
    return move_of_action(*action);
}

}  // namespace moulin
