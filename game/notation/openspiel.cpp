#include "game/fen.hpp"
#include "game/notation/spellings.hpp"
#include "game/text.hpp"

// OpenSpiel counts the standard board's points in reading order from 0.

namespace moulin {
namespace {

constexpr int openspiel_points = 24;

std::optional<int> read_number(std::string_view& text) {
    take_after_blanks(text, {"point"});
    text = trim_front(text);
    return to_int(take_digits(text));
}

/// `from` is -1 for a placement or a capture.
std::optional<WrittenMove> action(int from, std::optional<int> to) {
    if (!to || from >= openspiel_points || *to >= openspiel_points) return std::nullopt;
    const auto name = [](std::size_t at) { return std::string(standard_points.substr(2 * at, 2)); };
    return WrittenMove{from < 0 ? "" : name(from), name(*to), "", true, true};
}

}  // namespace

std::optional<WrittenMove> read_openspiel_words(std::string_view& text) {
    if (take_prefix(text, {"point", "place at point"})) return action(-1, read_number(text));
    const std::optional<int> from = take_prefix(text, {"move"}) ? read_number(text) : std::nullopt;
    if (!from || !take_after_blanks(text, {"->", "→"})) return std::nullopt;
    return action(*from, read_number(text));
}

std::optional<WrittenMove> read_openspiel_move(std::string_view& text) {
    if (!is_digit(text[0])) return take_move(text, Notation::automatic);
    const std::optional<int> number = read_number(text);
    if (!number) return std::nullopt;
    return action(*number / openspiel_points - 1, *number % openspiel_points);
}

}  // namespace moulin
