#include "game/notation/move_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "game/fen.hpp"

namespace moulin {
namespace {

/// In the order of `Notation`.
constexpr std::array<std::string_view, 5> notations = {"", "openspiel", "malom", "codingame",
                                                       "mssa"};

/// `(2,1)`, as Sanmill's older releases have it.
std::optional<std::string> take_ring_point(std::string_view& text) {
    if (text.size() < 5 || text[0] != '(' || text[2] != ',' || text[4] != ')') return std::nullopt;
    const int ring = text[1] - '1';
    const int place = text[3] - '1';
    if (ring < 0 || ring > 2 || place < 0 || place > 7) return std::nullopt;
    text.remove_prefix(5);
    return std::string(fen_points[ring * 8 + place]);
}

/// `d6`, `5` or `(2,1)`.
std::optional<std::string> read_point(std::string_view& text) {
    const std::string_view start = text = trim_front(text);
    if (auto point = take_ring_point(text)) return point;
    if (!text.empty() && is_letter(text[0]) && to_lower(text[0]) != 'x') text.remove_prefix(1);
    const std::size_t digits = take_digits(text).size();
    if (digits == 0 || digits > 2) return std::nullopt;
    return to_lower(start.substr(0, start.size() - text.size()));
}

std::optional<std::string> read_destination(std::string_view& text) {
    // Between ring points a dash alone is a capture.
    const bool has_arrow = take_dash(text) ? take_prefix(text, {">"}) || !text.starts_with('(')
                                           : take_after_blanks(text, {"→"});
    return has_arrow ? read_point(text) : std::nullopt;
}

/// `xg1`, or GoldToken's `, take g1`.
std::optional<std::string> read_victim(std::string_view& text) {
    if (auto point = take_dash(text) ? take_ring_point(text) : std::nullopt) return point;
    take_after_blanks(text, {"/", ","});
    if (!take_after_blanks(text, {"x", "×", "✕", "takes", "take"})) return std::nullopt;
    return read_point(text);
}

/// `d6-d5xg1`, and GoldToken's `Place to d6, take g1`.
std::optional<WrittenMove> read_plain_move(std::string_view& text) {
    const bool is_number = is_digit(text[0]);
    if (take_prefix(text, {"place"})) take_after_blanks(text, {"to"});
    WrittenMove move{"", attempt(text, read_point).value_or(""), ""};
    if (auto to = move.to.empty() ? std::nullopt : attempt(text, read_destination))
        move.from = std::exchange(move.to, std::move(*to));
    move.victim = attempt(text, read_victim).value_or("");
    const bool is_date =
        is_number && move.from.empty() && text.size() > 1 && text[0] == '/' && is_digit(text[1]);
    if (move.victim.empty() && (move.to.empty() || is_date)) return std::nullopt;
    return move;
}

/// `;A1`.
std::optional<std::string> read_codingame_point(std::string_view& text) {
    if (!take_prefix(text, {";"}) || text.empty() || !is_letter(text[0])) return std::nullopt;
    return read_point(text);
}

/// `PLACE;A1`, `PLACE&TAKE;A1;D1`, `MOVE;A1;D1` or `MOVE&TAKE;A1;D1;D2`.
std::optional<WrittenMove> read_codingame_move(std::string_view& text) {
    const bool slides = take_prefix(text, {"move"});
    if (!slides && !take_prefix(text, {"place"})) return std::nullopt;
    const bool takes = take_prefix(text, {"&take"});
    const auto from = slides ? read_codingame_point(text) : "";
    const auto to = read_codingame_point(text);
    const auto victim = takes ? read_codingame_point(text) : "";
    if (!from || !to || !victim || attempt(text, read_codingame_point)) return std::nullopt;
    return WrittenMove{*from, *to, *victim};
}

/// OpenSpiel counts the standard board's points in reading order from 0.
constexpr int openspiel_points = 24;

std::optional<int> read_openspiel_number(std::string_view& text) {
    take_after_blanks(text, {"point"});
    return to_int(take_digits(text = trim_front(text)));
}

/// `from` is -1 for a placement or a capture.
std::optional<WrittenMove> openspiel_action(int from, std::optional<int> to) {
    if (!to || from >= openspiel_points || *to >= openspiel_points) return std::nullopt;
    const auto name = [](std::size_t at) { return std::string(standard_points.substr(2 * at, 2)); };
    return WrittenMove{from < 0 ? "" : name(from), name(*to), "", true, true};
}

/// `Point 21` and `Move 10 -> 3`, or Kaggle's `Place at point 21` and `Move point 10 -> point 3`.
std::optional<WrittenMove> read_openspiel_words(std::string_view& text) {
    if (take_prefix(text, {"point", "place at point"}))
        return openspiel_action(-1, read_openspiel_number(text));
    const auto from = take_prefix(text, {"move"}) ? read_openspiel_number(text) : std::nullopt;
    if (!from || !take_after_blanks(text, {"->", "→"})) return std::nullopt;
    return openspiel_action(*from, read_openspiel_number(text));
}

/// `E1-E2xA6`.
std::optional<WrittenMove> read_mssa_move(std::string_view& text) {
    std::optional<WrittenMove> move = read_plain_move(text);
    if (!move) return std::nullopt;
    for (std::string* point : {&move->from, &move->to, &move->victim}) {
        if (point->empty()) continue;
        *point = point_of_mssa(*point);
        if (point->empty()) return std::nullopt;
    }
    move->needs_standard_board = true;
    return move;
}

std::optional<WrittenMove> read_any_move(std::string_view& text, Notation notation) {
    if (notation == Notation::mssa) return read_mssa_move(text);
    if (notation == Notation::openspiel && is_digit(text[0])) {
        const std::optional<int> number = read_openspiel_number(text);
        if (!number) return std::nullopt;
        return openspiel_action(*number / openspiel_points - 1, *number % openspiel_points);
    }
    for (const auto read : {read_plain_move, read_openspiel_words, read_codingame_move}) {
        if (auto move = attempt(text, read)) return move;
    }
    return std::nullopt;
}

}  // namespace

std::string_view to_string(Notation notation) {
    return notations.at(static_cast<std::size_t>(notation));
}

std::vector<std::string> notation_names() {
    return {notations.begin() + 1, notations.end()};
}

Notation parse_notation(std::string_view name) {
    const auto index = std::ranges::find(notations, to_lower(name)) - notations.begin();
    if (index < std::ssize(notations)) return static_cast<Notation>(index);
    throw InputError(fmt::format("there is no notation {}; choose from {}", in_quotes(name),
                                 fmt::join(notation_names(), ", ")));
}

InputError suggest(Notation notation, const InputError& error) {
    const char* what =
        notation == Notation::mssa
            ? "The Morabaraba federation's points, such as E1, A2 and R3,"
            : "The numbers were read as PlayOK's points, from 1 to 24; OpenSpiel's actions";
    const std::string name(to_string(notation));
    return error.with(fmt::format(". {} are read only if the notation {} is named", what, name),
                      {{"notation", name}});
}

std::optional<WrittenMove> take_move(std::string_view& text, Notation notation) {
    std::string_view rest = text;
    std::optional<WrittenMove> move = read_any_move(rest, notation);
    if (std::string_view more = rest; !move || !(ends_move(rest) || read_victim(more)))
        return std::nullopt;
    text = rest;
    return move;
}

bool starts_codingame_move(std::string_view text) {
    if (!take_prefix(text, {"place", "move"})) return false;
    return take_prefix(text, {"&take"}) || read_codingame_point(text).has_value();
}

// The federation numbers each square's points 1 to 8, clockwise from its top left corner. R is the
// inner square, A the middle one and E the outer one.
std::string_view point_of_mssa(std::string_view name) {
    if (name.size() != 2 || name[1] < '1' || name[1] > '8') return "";
    const std::size_t square = std::string_view("rae").find(name[0]);
    // A FEN begins each square one point later.
    return square < 3 ? fen_points[square * 8 + (name[1] - '1' + 7) % 8] : "";
}

}  // namespace moulin
