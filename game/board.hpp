#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/point_set.hpp"

namespace moulin {

/// Where a point is drawn: `a1` is {0, 0}, files run to the right and ranks upwards.
struct Coordinates {
    int file = 0;
    int rank = 0;
    friend constexpr bool operator==(Coordinates, Coordinates) = default;
};

/// Two points (an edge) or three (a mill and two edges), in the order in which they are joined.
using Line = std::vector<Point>;

/// The points of a game and the lines between them.
class Board {
public:
    /// Points are named by their coordinates, such as "d6", and may come in any order. A line of
    /// four or more stands for each three in a row.
    /// Throws InputError if the names and lines do not make a board.
    Board(const std::vector<std::string>& points,
          const std::vector<std::vector<std::string>>& lines);

    [[nodiscard]] int size() const { return static_cast<int>(coordinates_.size()); }
    [[nodiscard]] PointSet points() const { return PointSet::first(size()); }
    [[nodiscard]] Coordinates coordinates(Point point) const { return coordinates_[number(point)]; }
    [[nodiscard]] std::string name(Point point) const;
    /// The names of several points, as one text.
    template <class Points>
    [[nodiscard]] std::string names(const Points& points, char separator = ' ') const {
        std::string text;
        for (const Point point : points) {
            if (!text.empty()) text += separator;
            text += name(point);
        }
        return text;
    }
    /// The point of that name, in either case.
    [[nodiscard]] std::optional<Point> find(std::string_view name) const;

    /// In an order that does not depend on how the board was described.
    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    [[nodiscard]] const std::vector<PointSet>& mills() const { return mills_; }
    [[nodiscard]] const std::vector<PointSet>& mills_through(Point point) const {
        return mills_through_[number(point)];
    }
    [[nodiscard]] PointSet neighbours(Point point) const { return neighbours_[number(point)]; }

    /// Those of `stones` that stand in a complete mill.
    [[nodiscard]] PointSet in_mills(PointSet stones) const;
    /// How many complete mills `stones` hold through `point`.
    [[nodiscard]] int mills_at(Point point, PointSet stones) const;
    [[nodiscard]] bool mill_at(Point at, PointSet stones) const { return mills_at(at, stones) > 0; }

    friend bool operator==(const Board& a, const Board& b) {
        return a.coordinates_ == b.coordinates_ && a.lines_ == b.lines_;
    }

private:
    [[nodiscard]] Line resolve(const std::vector<std::string>& names) const;
    void connect(const Line& line);

    std::vector<Coordinates> coordinates_;
    std::vector<Line> lines_;
    std::vector<PointSet> mills_;
    std::array<std::vector<PointSet>, max_points> mills_through_;
    std::array<PointSet, max_points> neighbours_;
};

}  // namespace moulin
