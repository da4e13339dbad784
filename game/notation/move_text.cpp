#include "game/notation/move_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "game/error.hpp"
#include "game/fen.hpp"
#include "game/text.hpp"

// Each take_ function removes what it reads from the front of the text, and else leaves it alone.
// A spelling that is one byte above 0x7F is the same sign in Windows-1252: the library promises
// programs that it reads those in a list of moves.

namespace moulin {
namespace {

using Kind = Token::Kind;

bool take_after_blanks(std::string_view& text, std::initializer_list<std::string_view> spellings) {
    std::string_view rest = trim_front(text);
    if (!take_prefix(rest, spellings)) return false;
    text = rest;
    return true;
}

std::string_view take_run(std::string_view& text, std::string_view letters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(letters));
    text.remove_prefix(run.size());
    return run;
}

std::string_view take_digits(std::string_view& text) {
    return take_run(text, "0123456789");
}

bool take_dash(std::string_view& text) {
    return take_after_blanks(text, {"-", "‐", "‑", "‒", "–", "—", "−", "\x96", "\x97"});
}

/// Whether a word ends here.
bool at_boundary(std::string_view text) {
    return text.empty() || trim_front(text.substr(0, 3)).size() < text.substr(0, 3).size() ||
           std::string_view("{}();,!?$#+").find(text[0]) != std::string_view::npos ||
           take_prefix(text, {"（", "）", "｛", "｝", "【", "】"});
}

/// What stands between the cells of a table or the items of a list.
bool take_separator(std::string_view& text) {
    return take_prefix(text,
                       {",", "+", "|", "/", "]", "\"", "'", "`", "“", "”", "„", "‘", "’", "\xA0"});
}

bool ends_move(std::string_view text) {
    return at_boundary(text) || take_separator(text);
}

/// Old Sanmill's `(ring,place)`.
std::optional<std::string> take_ring_point(std::string_view& text) {
    if (text.size() < 5 || text[0] != '(' || text[2] != ',' || text[4] != ')') return std::nullopt;
    const int ring = text[1] - '1';
    const int place = text[3] - '1';
    if (ring < 0 || ring > 2 || place < 0 || place > 7) return std::nullopt;
    text.remove_prefix(5);
    return std::string(fen_points[ring * 8 + place]);
}

std::optional<std::string> take_point(std::string_view& text) {
    std::string_view rest = trim_front(text);
    auto point = take_ring_point(rest);
    if (!point) {
        const std::string_view start = rest;
        if (!rest.empty() && is_letter(rest[0]) && to_lower(rest[0]) != 'x') rest.remove_prefix(1);
        const std::size_t digits = take_digits(rest).size();
        if (digits == 0 || digits > 2) return std::nullopt;
        point = to_lower(start.substr(0, start.size() - rest.size()));
    }
    text = rest;
    return point;
}

std::optional<std::string> take_destination(std::string_view& text) {
    std::string_view rest = text;
    if (take_dash(rest)) {
        // Between ring points a dash alone is a capture.
        if (!take_prefix(rest, {">"}) && rest.starts_with('(')) return std::nullopt;
    } else if (!take_after_blanks(rest, {"→"})) {
        return std::nullopt;
    }
    auto point = take_point(rest);
    if (point) text = rest;
    return point;
}

std::optional<std::string> take_victim(std::string_view& text) {
    std::string_view rest = text;
    auto point = take_dash(rest) ? take_ring_point(rest) : std::nullopt;
    if (!point) {
        take_after_blanks(rest, {"/", ","});
        if (take_after_blanks(rest, {"x", "×", "✕", "\xD7", "takes", "take"}))
            point = take_point(rest);
    }
    if (point) text = rest;
    return point;
}

std::optional<WrittenMove> take_move(std::string_view& text) {
    std::string_view rest = text;
    if (take_prefix(rest, {"place"})) take_after_blanks(rest, {"to"});
    WrittenMove move;
    if (auto point = take_point(rest)) {
        move.to = std::move(*point);
        if (auto to = take_destination(rest)) move.from = std::exchange(move.to, std::move(*to));
    }
    if (auto victim = take_victim(rest)) move.victim = std::move(*victim);
    if (move.to.empty() && move.victim.empty()) return std::nullopt;
    const bool is_date = is_digit(text[0]) && rest.size() > 1 && rest[0] == '/' &&
                         is_digit(rest[1]) && move.from.empty() && move.victim.empty();
    // A second capture is left to be a token of its own.
    if (std::string_view more = rest; is_date || (!ends_move(rest) && !take_victim(more)))
        return std::nullopt;
    text = rest;
    return move;
}

std::optional<std::string> take_result(std::string_view& text) {
    std::string_view rest = text;
    const auto take_score = [&]() -> std::string {
        if (take_after_blanks(rest, {"1/2", "½", "\xBD", "0.5"})) return "1/2";
        if (take_after_blanks(rest, {"1"})) return "1";
        return take_after_blanks(rest, {"0"}) ? "0" : "";
    };
    std::string result = "*";
    if (!take_prefix(rest, {"*"})) {
        result = take_score() + '-';
        if (!take_dash(rest) && !take_prefix(rest, {":"})) return std::nullopt;
        result += take_score();
        if (result != "1-0" && result != "0-1" && result != "1/2-1/2") return std::nullopt;
    }
    if (!at_boundary(rest) && (rest.starts_with('/') || !ends_move(rest))) return std::nullopt;
    text = rest;
    return result;
}

bool take_dots(std::string_view& text) {
    return take_prefix(text, {"…", "\x85"}) || !take_run(text, ".").empty();
}

bool take_move_number(std::string_view& text, Notation notation) {
    std::string_view rest = text;
    const std::size_t digits = take_digits(rest).size();
    const bool marked = take_dots(rest) || take_prefix(rest, {")", ":"});
    const bool is_no_point = digits > 2 && notation != Notation::openspiel && at_boundary(rest);
    if (digits == 0 || !(marked || is_no_point)) return false;
    text = rest;
    return true;
}

/// PGN's numbered marks; those past the first six say nothing about the move itself.
std::string_view numbered_mark(std::string_view digits) {
    constexpr std::array<std::string_view, 7> marks = {"", "!", "?", "!!", "??", "!?", "?!"};
    const int index = to_int(digits).value_or(0);
    return index < std::ssize(marks) ? marks[index] : "";
}

/// A point of OpenSpiel's, which counts the standard board's from 0.
std::string openspiel_point(int index) {
    constexpr std::string_view names = "a7d7g7b6d6f6c5d5e5a4b4c4e4f4g4c3d3e3b2d2f2a1d1g1";
    return std::string(names.substr(2 * static_cast<std::size_t>(index), 2));
}

std::optional<int> take_below(std::string_view& text, int bound) {
    text = trim_front(text);
    const auto number = to_int(take_digits(text));
    return number && *number < bound ? number : std::nullopt;
}

/// `Point 21` or `Move 10 -> 3`; and, if the notation is known to be OpenSpiel's, an action's
/// number.
std::optional<WrittenMove> take_openspiel_move(std::string_view& text, Notation notation) {
    constexpr int points = 24;
    std::string_view rest = text;
    std::optional<int> action;
    if (take_prefix(rest, {"point"})) {
        action = take_below(rest, points);
    } else if (take_prefix(rest, {"move"})) {
        const auto from = take_below(rest, points);
        const auto to = take_after_blanks(rest, {"->"}) ? take_below(rest, points) : std::nullopt;
        if (from && to) action = points + points * *from + *to;
    } else if (notation == Notation::openspiel) {
        action = take_below(rest, points + points * points);
    }
    if (!action || !ends_move(rest)) return std::nullopt;
    text = rest;
    const std::string from = *action < points ? "" : openspiel_point(*action / points - 1);
    return WrittenMove{from, openspiel_point(*action % points), "", true};
}

/// `;A1`.
std::optional<std::string> take_codingame_point(std::string_view& text) {
    std::string_view rest = text;
    if (!take_prefix(rest, {";"}) || rest.empty() || !is_letter(rest[0])) return std::nullopt;
    auto point = take_point(rest);
    if (point) text = rest;
    return point;
}

bool starts_codingame_move(std::string_view text) {
    if (!take_prefix(text, {"place", "move"})) return false;
    return take_prefix(text, {"&take"}) || take_codingame_point(text).has_value();
}

/// `PLACE;A1`, `PLACE&TAKE;A1;D1`, `MOVE;A1;D1` or `MOVE&TAKE;A1;D1;D2`.
std::optional<WrittenMove> take_codingame_move(std::string_view& text) {
    std::string_view rest = text;
    const bool slides = take_prefix(rest, {"move"});
    if (!slides && !take_prefix(rest, {"place"})) return std::nullopt;
    const bool takes = take_prefix(rest, {"&take"});
    const auto from = slides ? take_codingame_point(rest) : "";
    const auto to = take_codingame_point(rest);
    const auto victim = takes ? take_codingame_point(rest) : "";
    if (!from || !to || !victim || take_codingame_point(rest) || !ends_move(rest))
        return std::nullopt;
    text = rest;
    return WrittenMove{*from, *to, *victim};
}

std::optional<WrittenMove> take_any_move(std::string_view& text, Notation notation) {
    if (auto move = take_openspiel_move(text, notation)) return move;
    if (auto move = take_codingame_move(text)) return move;
    // PlayOK's numbers would be a point off.
    if (notation == Notation::openspiel && is_digit(text[0])) return std::nullopt;
    return take_move(text);
}

}  // namespace

Notation parse_notation(std::string_view name) {
    if (name.empty()) return Notation::automatic;
    for (std::size_t i = 0; i < notation_names.size(); ++i) {
        if (notation_names[i] == to_lower(name)) return static_cast<Notation>(i + 1);
    }
    throw InputError(fmt::format("there is no notation {}; choose from {}", in_quotes(name),
                                 fmt::join(notation_names, ", ")));
}

bool Token::is_bare_number() const {
    return kind == Kind::move && !move.is_action && std::all_of(text.begin(), text.end(), is_digit);
}

bool Token::names_points() const {
    return kind == Kind::move && !is_digit((move.to.empty() ? move.victim : move.to)[0]);
}

std::optional<Token> take_token(std::string_view& text, Notation notation) {
    const std::string_view start = text;
    const auto taken = [&] { return std::string(start.substr(0, start.size() - text.size())); };
    if (auto result = take_result(text)) return Token{Kind::result, std::move(*result)};
    if (take_move_number(text, notation)) return Token{Kind::move_number, taken()};
    if (auto move = take_any_move(text, notation))
        return Token{Kind::move, taken(), std::move(*move)};
    if (take_prefix(text, {"resigned", "resigns", "resign"})) return Token{Kind::comment, taken()};
    if (!take_run(text, "!?").empty()) return Token{Kind::mark, taken()};
    if (take_prefix(text, {"$"}))
        return Token{Kind::mark, std::string(numbered_mark(take_digits(text)))};
    if (take_dots(text) || take_separator(text)) return std::nullopt;
    if (starts_codingame_move(text)) {
        take_word(text);  // With its semicolons, or the rest of it would be a comment.
        return Token{Kind::unknown, taken()};
    }
    do {
        text.remove_prefix(1);
    } while (!at_boundary(text));
    // PlayOK's page ends a game with the label of a link.
    if (taken() == "TXT") return std::nullopt;
    return Token{Kind::unknown, taken()};
}

bool is_first_number(std::string_view number) {
    return number.starts_with('1') && (number.size() == 1 || !is_digit(number[1]));
}

bool starts_ring_point(std::string_view text) {
    return take_ring_point(text).has_value();
}

std::optional<std::string> read_result(std::string_view text) {
    text = trim(text);
    auto result = take_result(text);
    return text.empty() ? result : std::nullopt;
}

}  // namespace moulin
