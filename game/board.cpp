#include "game/board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

// The letter x marks a capture, so it cannot name a file.
constexpr int file_count = 'w' - 'a' + 1;
constexpr int rank_count = 23;

std::optional<Coordinates> read_coordinates(std::string_view name) {
    if (name.size() < 2 || name[1] == '0') return std::nullopt;
    const int file = name[0] - (name[0] >= 'a' ? 'a' : 'A');
    const int rank = to_int(name.substr(1)).value_or(0);
    if (file < 0 || file >= file_count || rank < 1 || rank > rank_count) return std::nullopt;
    return Coordinates{file, rank - 1};
}

}  // namespace

Board::Board(const std::vector<std::string>& points,
             const std::vector<std::vector<std::string>>& lines) {
    if (points.size() < 3) throw InputError("a board needs at least 3 points");
    if (points.size() > max_points) {
        throw InputError(
            fmt::format("a board has at most {} points, not {}", max_points, points.size()));
    }
    for (const std::string& point : points) {
        const auto place = read_coordinates(point);
        if (!place) {
            throw InputError(fmt::format(
                "{} does not name a point: give a file from a to w and a rank from 1 to {}, "
                "such as d6",
                in_quotes(point), rank_count));
        }
        if (find(point)) throw InputError(fmt::format("the point {} is listed twice", point));
        coordinates_.push_back(*place);
    }
    const auto reading_order = [](Coordinates at) { return std::pair(-at.rank, at.file); };
    std::ranges::sort(coordinates_, {}, reading_order);

    for (const auto& names : lines) {
        const Line whole = resolve(names);
        const auto length = std::min<std::ptrdiff_t>(std::ssize(whole), 3);
        for (auto first = whole.begin(); whole.end() - first >= length; ++first) {
            Line line(first, first + length);
            if (line.back() < line.front()) std::ranges::reverse(line);
            if (std::ranges::count(lines_, line) > 0) {
                throw InputError("the line " + this->names(line, '-') + " is listed twice");
            }
            lines_.push_back(std::move(line));
        }
    }
    std::sort(lines_.begin(), lines_.end());
    for (const Line& line : lines_) connect(line);

    for (const Point point : this->points()) {
        if (neighbours(point).empty()) {
            throw InputError(fmt::format("the point {} lies on no line", name(point)));
        }
    }
    if (mills_.empty()) throw InputError("the board has no line of three, so no mill can close");
}

Line Board::resolve(const std::vector<std::string>& names) const {
    const auto fault = [&](const std::string& problem) {
        return InputError(fmt::format("the line {} {}",
                                      in_quotes(fmt::to_string(fmt::join(names, "-"))), problem));
    };
    if (names.size() < 2) throw fault("must have two points or more");
    Line line;
    for (const std::string& text : names) {
        const auto point = find(text);
        if (!point)
            throw fault(fmt::format("has {}, which is not among the points", in_quotes(text)));
        if (std::ranges::count(line, *point) > 0) throw fault(fmt::format("has {} twice", text));
        line.push_back(*point);
    }
    return line;
}

void Board::connect(const Line& line) {
    PointSet mill(line[0]);
    for (std::size_t i = 1; i < line.size(); ++i) {
        neighbours_[number(line[i - 1])] |= PointSet(line[i]);
        neighbours_[number(line[i])] |= PointSet(line[i - 1]);
        mill = mill.with(line[i]);
    }
    if (line.size() < 3 || std::find(mills_.begin(), mills_.end(), mill) != mills_.end()) return;
    mills_.push_back(mill);
    for (const Point point : line) mills_through_[number(point)].push_back(mill);
}

std::string Board::name(Point point) const {
    const Coordinates place = coordinates(point);
    return static_cast<char>('a' + place.file) + std::to_string(place.rank + 1);
}

std::optional<Point> Board::find(std::string_view name) const {
    const auto found = std::find(coordinates_.begin(), coordinates_.end(), read_coordinates(name));
    if (found == coordinates_.end()) return std::nullopt;
    return static_cast<Point>(found - coordinates_.begin());
}

PointSet Board::in_mills(PointSet stones) const {
    PointSet found;
    for (const PointSet mill : mills_) found |= stones.contains(mill) ? mill : PointSet();
    return found;
}

int Board::mills_at(Point point, PointSet stones) const {
    int count = 0;
    for (const PointSet mill : mills_through(point)) count += stones.contains(mill) ? 1 : 0;
    return count;
}

}  // namespace moulin
