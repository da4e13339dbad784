#include "game/picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "game/bans.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

constexpr std::string_view wood_color = "#e9cf9f";
constexpr std::string_view ink_color = "#4a3520";
constexpr std::string_view mark_color = "#d2451e";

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

std::string draw_svg(const Situation& situation, const PictureOptions& options) {
    constexpr int step = 50;
    constexpr int margin = 50;
    constexpr int caption_width = 300;
    constexpr int caption_height = 25;
    const Board& board = situation.game.rules().board;
    const Position shown = situation.setup().standing();

    std::set<int> files;
    std::set<int> ranks;
    for (const Point point : board.points()) {
        files.insert(board.coordinates(point).file);
        ranks.insert(board.coordinates(point).rank);
    }
    const int first_file = *files.begin();
    const int top_rank = *ranks.rbegin();
    const int across = step * (*files.rbegin() - first_file);
    const int width = std::max(2 * margin + across, caption_width);
    const int height = 2 * margin + step * (top_rank - *ranks.begin()) + caption_height;
    const int left = (width - across) / 2;
    const auto x = [&](Point at) {
        return left + step * (board.coordinates(at).file - first_file);
    };
    const auto y = [&](Point at) {
        return margin + step * (top_rank - board.coordinates(at).rank);
    };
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
    for (const Point point : board.points()) {
        const std::string name = board.name(point);
        const auto [file, rank] = board.coordinates(point);
        if (files.erase(file) > 0)
            shapes += svg_label(x(point), height - caption_height - 14, name.substr(0, 1));
        if (ranks.erase(rank) > 0) shapes += svg_label(left - 32, y(point) + 5, name.substr(1));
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
