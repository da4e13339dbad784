#include "indexing/symmetry.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace moulin {
namespace {

using Group = std::vector<Symmetry>;

/// Finds the symmetries that fix the first `pinned` points, by trying images point by point.
struct SymmetrySearch {
    static constexpr int max_steps = 100000;

    /// False if there are too many, or the search is too long.
    bool extend(int next, PointSet used) {
        if (++steps > max_steps) return false;
        if (next == board.size()) {
            found.push_back(map);
            return found.size() <= max_symmetries;
        }
        const auto point = static_cast<Point>(next);
        for (const Point target : next < pinned ? PointSet(point) : board.points() - used) {
            map[next] = target;
            if (fits(point, target, used) && !extend(next + 1, used.with(target))) return false;
        }
        return true;
    }

    [[nodiscard]] bool fits(Point point, Point target, PointSet used) const {
        const PointSet mapped = PointSet::first(number(point) + 1);
        const auto& mills = board.mills_through(point);
        const auto& targets = board.mills_through(target);
        const auto keeps = [&](PointSet mill) {
            return !mapped.contains(mill) ||
                   std::find(targets.begin(), targets.end(), image(map, mill)) != targets.end();
        };
        return board.neighbours(point).size() == board.neighbours(target).size() &&
               image(map, board.neighbours(point) & mapped) == (board.neighbours(target) & used) &&
               mills.size() == targets.size() && std::all_of(mills.begin(), mills.end(), keeps);
    }

    const Board& board;
    int pinned;
    int steps = 0;
    Symmetry map{};
    Group found{};
};

PointSet orbit_of(const Group& group, Point point) {
    PointSet orbit;
    for (const Symmetry& symmetry : group) orbit = orbit.with(symmetry[number(point)]);
    return orbit;
}

/// The ways to fill these key points, up to symmetry: Burnside's lemma, times the group's size.
std::uint64_t count_rows(const Group& group, PointSet keys) {
    std::uint64_t rows = 0;
    for (const Symmetry& symmetry : group) {
        std::uint64_t left_in_place = 1;
        for (PointSet rest = keys; !rest.empty(); left_in_place *= 3) {
            for (Point at = *rest.begin(); rest.contains(at); at = symmetry[number(at)]) {
                rest = rest.without(at);
            }
        }
        rows += left_in_place;
    }
    return rows;
}

struct LaneChoice {
    static constexpr std::uint64_t impossible = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t rows = impossible;
    PointSet points;
};

/// Adds to `lanes` those orbits of the undecided points that leave the fewest rows.
LaneChoice choose_lanes(const Board& board, const Group& group, PointSet lanes,
                        PointSet undecided) {
    if (lanes.size() > max_lane_points) return {};
    if (undecided.empty() || lanes.size() == max_lane_points) {
        const PointSet keys = board.points() - lanes;
        // The bound for the smaller boards is part of their format.
        const int most_keys = board.size() <= max_points_of_version_3 ? 16 : max_key_points;
        return keys.size() > most_keys ? LaneChoice() : LaneChoice{count_rows(group, keys), lanes};
    }
    const PointSet orbit = orbit_of(group, *undecided.begin());
    const LaneChoice with = choose_lanes(board, group, lanes | orbit, undecided - orbit);
    // Points that no symmetry moves are equally good, so no later one is tried in its place.
    for (const Point point : orbit.size() == 1 ? undecided : PointSet()) {
        if (orbit_of(group, point).size() == 1) undecided = undecided.without(point);
    }
    const LaneChoice without = choose_lanes(board, group, lanes, undecided - orbit);
    return without.rows < with.rows ? without : with;
}

}  // namespace

PointSet image(const Symmetry& symmetry, PointSet points) {
    PointSet result;
    for (const Point point : points) result = result.with(symmetry[number(point)]);
    return result;
}

Folding fold(const Board& board) {
    // With every point pinned the identity is left, and any points will do as lanes.
    for (int pinned = 0;; ++pinned) {
        SymmetrySearch search{board, pinned};
        if (!search.extend(0, {})) continue;
        const LaneChoice lanes = choose_lanes(board, search.found, {}, board.points());
        if (lanes.rows != LaneChoice::impossible) return {search.found, lanes.points};
    }
}

}  // namespace moulin
