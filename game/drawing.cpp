#include "game/drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "game/bans.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

// A character is about twice as high as wide, and a row between ranks shows the upright lines.
constexpr int columns_a_file = 4;
constexpr int rows_a_rank = 2;

constexpr std::string_view wood_color = "#e9cf9f";
constexpr std::string_view ink_color = "#4a3520";
constexpr std::string_view mark_color = "#d2451e";

/// The lowest file and rank that have a point, and the highest.
std::pair<Coordinates, Coordinates> corners_of(const Board& board) {
    Coordinates low = board.coordinates(Point{});
    Coordinates high = low;
    for (const Point point : board.points()) {
        const auto [file, rank] = board.coordinates(point);
        low = {std::min(low.file, file), std::min(low.rank, rank)};
        high = {std::max(high.file, file), std::max(high.rank, rank)};
    }
    return {low, high};
}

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
    const auto [low, high] = corners_of(board);
    std::string files;
    for (int file = low.file; file <= high.file; ++file) {
        files += fmt::format("{:<{}}", static_cast<char>('a' + file), columns_a_file);
    }
    std::vector<std::string> rows((high.rank - low.rank) * rows_a_rank + 1,
                                  std::string(files.size(), ' '));
    const auto spot = [&, top = high.rank, left = low.file](Point point) {
        const auto [file, rank] = board.coordinates(point);
        return Spot{(top - rank) * rows_a_rank, (file - left) * columns_a_file};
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

std::string caption_of(const Situation& situation) {
    const Position shown = situation.setup().standing();
    if (const auto ending = situation.game.ending()) return describe(*ending, shown.to_move);
    const Board& board = situation.game.rules().board;
    std::string caption =
        fmt::format("{} to {}", name_of(shown.to_move), situation.pending ? "capture" : "move");
    if (shown.mover.in_hand + shown.opponent.in_hand > 0) {
        return caption + fmt::format("; in hand: White {}, Black {}",
                                     shown.side(Color::white).in_hand,
                                     shown.side(Color::black).in_hand);
    }
    std::vector<std::string> bans;
    for (const Color color : {shown.to_move, other(shown.to_move)}) {
        if (const auto ban = ban_in_force(board, shown, color))
            bans.push_back(banned_move(board, *ban));
    }
    if (bans.empty()) return caption;
    return fmt::format("{}; {} {} banned", caption, fmt::join(bans, " and "),
                       bans.size() > 1 ? "are" : "is");
}

std::string svg_label(int x, int y, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", x, y, ink_color, text);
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

std::string draw_svg(const Situation& situation, const PictureOptions& options) {
    constexpr int step = 50;
    constexpr int margin = 50;
    constexpr int caption_width = 300;
    constexpr int caption_height = 25;
    const Board& board = situation.game.rules().board;
    const Position shown = situation.setup().standing();

    const auto [low, high] = corners_of(board);
    const int across = step * (high.file - low.file);
    const int width = std::max(2 * margin + across, caption_width);
    const int height = 2 * margin + step * (high.rank - low.rank) + caption_height;
    const int left = (width - across) / 2;
    const int x_of_file_a = left - step * low.file;
    const int y_of_rank_1 = margin + step * high.rank;
    const auto x = [&](Point at) { return x_of_file_a + step * board.coordinates(at).file; };
    const auto y = [&](Point at) { return y_of_rank_1 - step * board.coordinates(at).rank; };
    const auto dot = [&](Point at, std::string_view color) {
        return fmt::format(R"(<circle cx="{}" cy="{}" r="4" fill="{}"/>)", x(at), y(at), color);
    };

    std::string shapes = fmt::format(R"(<rect width="{}" height="{}" rx="8" fill="{}"/>)", width,
                                     height, wood_color);
    for (const Line& line : board.lines()) {
        std::vector<std::string> corners;
        for (const Point point : line) corners.push_back(fmt::format("{},{}", x(point), y(point)));
        shapes += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)",
                              fmt::join(corners, " "), ink_color);
    }
    for (const Point point : board.points() - shown.occupied()) shapes += dot(point, ink_color);
    for (const Color color : {Color::white, Color::black}) {
        for (const Point point : shown.side(color).stones) {
            shapes += fmt::format(R"(<circle class="{} {}" cx="{}" cy="{}" r="17" fill="{}")"
                                  R"( stroke="{}" stroke-width="1.5"/>)",
                                  to_string(color), board.name(point), x(point), y(point),
                                  color == Color::white ? "#ffffff" : "#222222", ink_color);
        }
        if (const std::optional<Ban> ban = ban_in_force(board, shown, color)) {
            shapes += fmt::format(
                R"(<path class="ban {0} {1}" d="M{2},{3} l18,18 m0,-18 l-18,18" stroke="{4}")"
                R"( stroke-width="3"><title>{1} is banned on {5}'s next move</title></path>)",
                to_string(color), banned_move(board, *ban), x(ban->to) - 9, y(ban->to) - 9,
                mark_color, name_of(color));
        }
    }
    if (options.marked) shapes += dot(*options.marked, mark_color);
    // Each file is named once below the board, and each rank to its left.
    std::set<std::string> named;
    for (const Point point : board.points()) {
        const std::string file = board.name(point).substr(0, 1);
        const std::string rank = board.name(point).substr(1);
        if (named.insert(file).second)
            shapes += svg_label(x(point), height - caption_height - 14, file);
        if (named.insert(rank).second) shapes += svg_label(left - 32, y(point) + 5, rank);
    }

    const std::string caption = caption_of(situation);
    shapes += svg_label(width / 2, height - 12, caption);
    const double scale = static_cast<double>(options.size) / std::max(width, height);
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {} {}")"
                       R"( width="{:.0f}" height="{:.0f}" font-family="sans-serif" font-size="13")"
                       R"( text-anchor="middle"><title>{}</title>{}</svg>)",
                       width, height, width * scale, height * scale, caption, shapes);
}

}  // namespace moulin
