#include "game/picture.hpp"

#include <fmt/format.h>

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
    const std::string caption =
        fmt::format("{} to {}", name_of(shown.to_move), situation.pending ? "capture" : "move");
    if (shown.mover.in_hand + shown.opponent.in_hand > 0) {
        return caption + fmt::format("; in hand: White {}, Black {}",
                                     shown.side(Color::white).in_hand,
                                     shown.side(Color::black).in_hand);
    }
    const std::optional<Ban> own = ban_in_force(board, shown, shown.to_move);
    const std::optional<Ban> theirs = ban_in_force(board, shown, other(shown.to_move));
    if (own && theirs) {
        return caption + fmt::format("; {} and {} are banned", banned_move(board, *own),
                                     banned_move(board, *theirs));
    }
    const std::optional<Ban> ban = own ? own : theirs;
    return caption + (ban ? fmt::format("; {} is banned", banned_move(board, *ban)) : "");
}

/// Gathers the shapes of one image.
class SvgPicture {
public:
    explicit SvgPicture(const Board& board) : board_(board) {
        Coordinates low = board.coordinates(Point{});
        Coordinates high = low;
        for (const Point point : board.points()) {
            const auto [file, rank] = board.coordinates(point);
            low = {std::min(low.file, file), std::min(low.rank, rank)};
            high = {std::max(high.file, file), std::max(high.rank, rank)};
        }
        top_left_ = {low.file, high.rank};
        width_ = std::max(2 * margin + step * (high.file - low.file), caption_width);
        height_ = 2 * margin + step * (high.rank - low.rank) + caption_height;
        left_ = (width_ - step * (high.file - low.file)) / 2;
        add(R"(<rect width="{}" height="{}" rx="8" fill="{}"/>)", width_, height_, wood_color);
    }

    void line(const Line& points) {
        std::string corners;
        for (const Point point : points) {
            corners += fmt::format("{}{},{}", corners.empty() ? "" : " ", x(point), y(point));
        }
        add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", corners,
            ink_color);
    }

    void stone(Point point, Color color) {
        add(R"(<circle class="{} {}" cx="{}" cy="{}" r="17" fill="{}" stroke="{}")"
            R"( stroke-width="1.5"/>)",
            to_string(color), board_.name(point), x(point), y(point),
            color == Color::white ? "#ffffff" : "#222222", ink_color);
    }

    void dot(Point point, std::string_view color) {
        add(R"(<circle cx="{}" cy="{}" r="4" fill="{}"/>)", x(point), y(point), color);
    }

    void cross(Ban ban, Color color) {
        const std::string move = banned_move(board_, ban);
        add(R"(<path class="ban {} {}" d="M{},{} l18,18 m0,-18 l-18,18" stroke="{}")"
            R"( stroke-width="3"><title>{} is banned on {}'s next move</title></path>)",
            to_string(color), move, x(ban.to) - 9, y(ban.to) - 9, mark_color, move, name_of(color));
    }

    /// The files below the board, and the ranks to its left.
    void coordinates() {
        std::set<int> files;
        std::set<int> ranks;
        for (const Point point : board_.points()) {
            const std::string name = board_.name(point);
            const auto [file, rank] = board_.coordinates(point);
            if (files.insert(file).second) {
                label(x(point), height_ - caption_height - 14, name.substr(0, 1));
            }
            if (ranks.insert(rank).second) label(left_ - 32, y(point) + 5, name.substr(1));
        }
    }

    [[nodiscard]] std::string finish(const std::string& caption, int size) && {
        label(width_ / 2, height_ - 12, caption);
        const double scale = static_cast<double>(size) / std::max(width_, height_);
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {} {}")"
            R"( width="{:.0f}" height="{:.0f}" font-family="sans-serif" font-size="13")"
            R"( text-anchor="middle"><title>{}</title>{}</svg>)",
            width_, height_, width_ * scale, height_ * scale, caption, shapes_);
    }

private:
    static constexpr int step = 50;
    static constexpr int margin = 50;
    static constexpr int caption_width = 300;
    static constexpr int caption_height = 25;

    [[nodiscard]] int x(Point point) const {
        return left_ + step * (board_.coordinates(point).file - top_left_.file);
    }
    [[nodiscard]] int y(Point point) const {
        return margin + step * (top_left_.rank - board_.coordinates(point).rank);
    }

    void label(int centre, int baseline, const std::string& text) {
        add(R"(<text x="{}" y="{}" fill="{}">{}</text>)", centre, baseline, ink_color, text);
    }

    template <class... Arguments>
    void add(fmt::format_string<Arguments...> shape, Arguments&&... arguments) {
        shapes_ += fmt::format(shape, std::forward<Arguments>(arguments)...);
    }

    const Board& board_;
    Coordinates top_left_;
    int width_ = 0;
    int height_ = 0;
    int left_ = 0;
    std::string shapes_;
};

}  // namespace

std::string draw_svg(const Situation& situation, const PictureOptions& options) {
    const Board& board = situation.game.rules().board;
    const Position shown = situation.setup().standing();
    SvgPicture picture(board);
    for (const Line& line : board.lines()) picture.line(line);
    for (const Point point : board.points() - shown.occupied()) picture.dot(point, ink_color);
    for (const Color color : {Color::white, Color::black}) {
        for (const Point point : shown.side(color).stones) picture.stone(point, color);
        if (const auto ban = ban_in_force(board, shown, color)) picture.cross(*ban, color);
    }
    if (options.marked) picture.dot(*options.marked, mark_color);
    picture.coordinates();
    return std::move(picture).finish(caption_of(situation), options.size);
}

}  // namespace moulin
