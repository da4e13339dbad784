#include "game/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "game/error.hpp"

namespace moulin {

Position parse_position(const Rules& rules, std::string_view text) {
    std::istringstream words{std::string(text)};
    std::string board;
    std::string side;
    Position position;
    words >> board >> side;
    position.to_move = side == "b" ? Color::black : Color::white;
    words >> position.side(Color::white).in_hand >> position.side(Color::black).in_hand;
    std::erase(board, '/');
    if (!words || (side != "w" && side != "b") || std::ssize(board) != rules.board.size()) {
        throw InputError("a position is BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]");
    }
    words >> position.quiet_plies;
    for (const Point point : rules.board.points()) {
        const char stone = board[number(point)];
        if (stone == '.') continue;
        if (stone != 'W' && stone != 'B') throw InputError("a point is W, B or a dot");
        position.side(stone == 'W' ? Color::white : Color::black).stones |= PointSet(point);
    }
    return position;
}

std::string to_string(const Board& board, const Position& position) {
    const Side white = position.side(Color::white);
    const Side black = position.side(Color::black);
    std::string points;
    int rank = board.coordinates(Point{}).rank;
    for (const Point point : board.points()) {
        if (board.coordinates(point).rank != rank) points += '/';
        rank = board.coordinates(point).rank;
        points += white.stones.contains(point) ? 'W' : black.stones.contains(point) ? 'B' : '.';
    }
    return fmt::format("{} {} {} {} {}", points, position.to_move == Color::white ? 'w' : 'b',
                       white.in_hand, black.in_hand, position.quiet_plies);
}

std::string to_string(const Board& board, const Move& move) {
    std::string text = move.from ? board.name(*move.from) + '-' : "";
    text += board.name(move.to);
    return move.victim ? text + 'x' + board.name(*move.victim) : text;
}

Move parse_move(const Game& game, std::string_view text) {
    std::vector<std::string> names;
    for (const Move& move : game.legal_moves()) {
        names.push_back(to_string(game.rules().board, move));
        if (names.back() == text) return move;
    }
    if (names.empty()) throw InputError(fmt::format("cannot play {}: the game is over", text));
    throw InputError(
        fmt::format("{} is not legal; the legal moves are {}", text, fmt::join(names, " ")));
}

void play_moves(Game& game, std::string_view text) {
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) game.play(parse_move(game, word));
}

}  // namespace moulin
