#include "game/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace moulin {
namespace {

// A character is about twice as high as wide, and a row between ranks shows the upright lines.
constexpr int columns_a_file = 4;
constexpr int rows_a_rank = 2;

struct Spot {
    int row;
    int column;
};

/// Draws a stroke to the right or downwards. Returns false instead if it would not be level,
/// upright or diagonal, or would meet another point, which is a dot.
bool draw_stroke(std::vector<std::string>& rows, Spot from, Spot to) {
    const int down = from.row < to.row ? 1 : 0;
    const int slant = std::clamp(to.column - from.column, -1, 1);
    const int across = down == 0 ? 1 : slant * columns_a_file / rows_a_rank;
    const int steps = down == 0 ? to.column - from.column : to.row - from.row;
    if (from.column + steps * across != to.column) return false;
    std::vector<char*> cells;
    for (int step = 1; step < steps; ++step) {
        cells.push_back(&rows[from.row + step * down][from.column + step * across]);
        if (*cells.back() == '.') return false;
    }
    const char stroke = down == 0 ? '-' : std::string_view("/|\\")[slant + 1];
    for (char* cell : cells) {
        const bool diagonals = (*cell == '/' || *cell == '\\') && down != 0 && slant != 0;
        const char crossing = diagonals ? 'X' : '+';
        *cell = *cell == ' ' ? stroke : crossing;
    }
    return true;
}

std::string draw_labelled(const Board& board, const std::function<std::string(Point)>& label_of) {
    Coordinates low = board.coordinates(Point{});
    Coordinates high = low;
    for (const Point point : board.points()) {
        const auto [file, rank] = board.coordinates(point);
        low = {std::min(low.file, file), std::min(low.rank, rank)};
        high = {std::max(high.file, file), std::max(high.rank, rank)};
    }
    std::string files;
    for (int file = low.file; file <= high.file; ++file) {
        files += fmt::format("{:<{}}", static_cast<char>('a' + file), columns_a_file);
    }
    std::vector<std::string> rows((high.rank - low.rank) * rows_a_rank + 1,
                                  std::string(files.size(), ' '));
    const auto spot = [&](Point point) {
        const auto [file, rank] = board.coordinates(point);
        return Spot{(high.rank - rank) * rows_a_rank, (file - low.file) * columns_a_file};
    };
    const auto put = [&](Point point, const std::string& text) {
        rows[spot(point).row].replace(spot(point).column, text.size(), text);
    };

    std::string undrawn;
    for (const Point point : board.points()) put(point, ".");
    for (const Point from : board.points()) {
        for (const Point to : board.neighbours(from)) {
            if (to < from || draw_stroke(rows, spot(from), spot(to))) continue;
            undrawn += ' ' + board.names(Line{from, to}, '-');
        }
    }
    for (const Point point : board.points()) put(point, label_of(point));
    const int ranked_rows = static_cast<int>(rows.size());
    rows.push_back(files);
    if (!undrawn.empty()) rows.push_back("also joined:" + undrawn);

    std::string picture;
    for (int row = 0; row < std::ssize(rows); ++row) {
        const bool is_rank = row < ranked_rows && row % rows_a_rank == 0;
        const std::string rank = is_rank ? std::to_string(high.rank + 1 - row / rows_a_rank) : "";
        picture += fmt::format("{:>{}}  {}", rank, std::to_string(high.rank + 1).size(), rows[row]);
        picture.erase(picture.find_last_not_of(' ') + 1) += '\n';
    }
    return picture;
}

}  // namespace

std::string draw(const Board& board, const Position& position) {
    return draw_labelled(board, [&](Point point) {
        if (position.side(Color::black).stones.contains(point)) return "B";
        return position.side(Color::white).stones.contains(point) ? "W" : ".";
    });
}

std::string draw(const Board& board) {
    return draw_labelled(board, [&](Point point) { return board.name(point); });
}

}  // namespace moulin
