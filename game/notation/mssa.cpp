#include "game/fen.hpp"
#include "game/notation/spellings.hpp"

// Mind Sports South Africa numbers each square's points 1 to 8, clockwise from its top left corner.
// R is the inner square, A the middle one and E the outer one.

namespace moulin {

std::string_view point_of_mssa(std::string_view name) {
    if (name.size() != 2 || name[1] < '1' || name[1] > '8') return "";
    const std::size_t square = std::string_view("rae").find(name[0]);
    // A FEN begins each square one point later.
    return square < 3 ? fen_points[square * 8 + (name[1] - '1' + 7) % 8] : "";
}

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

}  // namespace moulin
