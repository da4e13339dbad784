#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "game/error.hpp"
#include "game/fen.hpp"
#include "game/notation/readers.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

constexpr std::size_t side_field = 24;
constexpr std::size_t placed_field = 28;    // White's, then Black's.
constexpr std::size_t on_board_field = 30;  // The same.
constexpr std::size_t owes_field = 32;
constexpr std::size_t quiet_field = 34;

Color malom_color(std::string_view field, std::string_view what) {
    return to_count(field, 1, what) == 0 ? Color::white : Color::black;
}

}  // namespace

bool is_malom_line(std::string_view text) {
    if (text.find(',') == std::string_view::npos) return false;
    const std::string_view first = unquoted(text.substr(0, text.find(',')));
    return to_int(first) && std::ranges::count(text, ',') >= std::ssize(fen_points) &&
           holds_any(to_lower(text), {"false", "true", "malom"});
}

Setup parse_malom_line(const Rules& rules, std::string_view text) {
    if (!has_fen(rules.board)) {
        throw InputError("Malom's clipboard can describe only the standard 24 points");
    }
    std::array<std::string_view, 38> fields;
    if (const std::size_t count = std::ranges::count(text, ',') + 1; count != fields.size()) {
        throw InputError(fmt::format("a line of Malom's clipboard has {} fields, but {} has {}",
                                     fields.size(), in_quotes(text), count));
    }
    for (std::string_view& field : fields) {
        field = unquoted(take_front(text, text.find(',')));
        take_prefix(text, {","});
    }
    Position position;
    position.to_move = malom_color(fields[side_field], "Malom's side to move");
    for (std::size_t i = 0; i < fen_points.size(); ++i) {
        if (fields[i] == "-1") continue;
        const Color color = malom_color(fields[i], "a point of Malom's board that is not -1");
        // The outer square comes first, and each begins at its left middle point.
        const std::string_view point = fen_points[(2 - i / 8) * 8 + (i + 6) % 8];
        position.side(color).stones |= PointSet(rules.board.find(point).value());
    }
    for (const Color color : {Color::white, Color::black}) {
        const std::size_t second = color == Color::black ? 1 : 0;
        const std::string whose = fmt::format("{}'s stones", name_of(color));
        Side& side = position.side(color);
        side.in_hand = stones_of(rules, color) -
                       to_count(fields[placed_field + second], stones_of(rules, color),
                                "under these rules, " + whose + " placed");
        const int stated = to_count(fields[on_board_field + second], max_points, whose);
        if (stated != side.stones.size()) {
            throw InputError(fmt::format("Malom's line counts {} of {} on the board, but shows {}",
                                         stated, whose, side.stones.size()));
        }
    }
    // Malom's debugging output switches its move limit off with a count below zero.
    if (to_int(fields[quiet_field]).value_or(0) >= 0) {
        position.quiet_plies = to_count(fields[quiet_field], max_quiet_plies, "the quiet plies");
    }
    const std::string owes = to_lower(fields[owes_field]);
    if (owes == "true") return before_the_mill(rules, position);
    if (owes == "false") return {position, std::nullopt};
    throw InputError(fmt::format("field {} of Malom's line must be True or False, not {}",
                                 owes_field + 1, in_quotes(fields[owes_field])));
}

}  // namespace moulin
