#include "indexing/symmetry.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

namespace moulin {
namespace {

/// Finds the symmetries that fix the first `pinned` points, by trying images point by point.
class SymmetrySearch {
public:
    SymmetrySearch(const Board& board, int pinned) : board_(board), pinned_(pinned) {}

    /// None if there are too many, or the search is too long.
    std::optional<std::vector<Symmetry>> run() {
        if (!extend(0, {})) return std::nullopt;
        return found_;
    }

private:
    static constexpr int max_steps = 100000;

    bool extend(int next, PointSet used) {
        if (++steps_ > max_steps) return false;
        if (next == board_.size()) {
            found_.push_back(map_);
            return found_.size() <= max_symmetries;
        }
        const auto point = static_cast<Point>(next);
        for (const Point target : next < pinned_ ? PointSet(point) : board_.points() - used) {
            map_[next] = target;
            if (fits(point, target, used) && !extend(next + 1, used.with(target))) return false;
        }
        return true;
    }

    [[nodiscard]] bool fits(Point point, Point target, PointSet used) const {
        const PointSet mapped = PointSet::first(number(point) + 1);
        const auto& mills = board_.mills_through(point);
        const auto& targets = board_.mills_through(target);
        const auto keeps = [&](PointSet mill) {
            return !mapped.contains(mill) ||
                   std::find(targets.begin(), targets.end(), image(map_, mill)) != targets.end();
        };
        return board_.neighbours(point).size() == board_.neighbours(target).size() &&
               image(map_, board_.neighbours(point) & mapped) ==
                   (board_.neighbours(target) & used) &&
               mills.size() == targets.size() && std::all_of(mills.begin(), mills.end(), keeps);
    }

    const Board& board_;
    int pinned_;
    int steps_ = 0;
    Symmetry map_{};
    std::vector<Symmetry> found_;
};

/// Finds the union of orbits that, as lane points, leaves the fewest rows.
class LaneSearch {
public:
    LaneSearch(const Board& board, const std::vector<Symmetry>& group)
        : points_(board.points()), group_(group), fixed_(points_) {
        for (const Point point : points_) {
            if (orbit_of(point).size() > 1) fixed_ = fixed_.without(point);
        }
    }

    std::optional<PointSet> run() {
        extend({}, points_);
        return best_;
    }

private:
    void extend(PointSet lanes, PointSet undecided) {
        if (lanes.size() > max_lane_points) return;
        if (undecided.empty() || lanes.size() == max_lane_points) return consider(lanes);
        const PointSet orbit = orbit_of(*undecided.begin());
        extend(lanes | orbit, undecided - orbit);
        // Points that no symmetry moves are equally good, so no later one is tried in its place.
        extend(lanes, undecided - (fixed_.contains(orbit) ? fixed_ : orbit));
    }

    [[nodiscard]] PointSet orbit_of(Point point) const {
        PointSet orbit;
        for (const Symmetry& symmetry : group_) orbit = orbit.with(symmetry[number(point)]);
        return orbit;
    }

    void consider(PointSet lanes) {
        const PointSet keys = points_ - lanes;
        // The bound for the smaller boards is part of their format.
        if (keys.size() > (points_.size() <= max_points_of_version_3 ? 16 : max_key_points)) return;
        std::uint64_t rows = 0;  // Burnside's lemma, times the size of the group.
        for (const Symmetry& symmetry : group_) rows += keys_left_in_place(symmetry, keys);
        if (rows >= fewest_rows_) return;
        fewest_rows_ = rows;
        best_ = lanes;
    }

    static std::uint64_t keys_left_in_place(const Symmetry& symmetry, PointSet keys) {
        std::uint64_t count = 1;
        for (; !keys.empty(); count *= 3) {
            for (Point point = *keys.begin(); keys.contains(point);
                 point = symmetry[number(point)]) {
                keys = keys.without(point);
            }
        }
        return count;
    }

    PointSet points_;
    const std::vector<Symmetry>& group_;
    PointSet fixed_;
    std::uint64_t fewest_rows_ = std::numeric_limits<std::uint64_t>::max();
    std::optional<PointSet> best_;
};

}  // namespace

PointSet image(const Symmetry& symmetry, PointSet points) {
    PointSet result;
    for (const Point point : points) result = result.with(symmetry[number(point)]);
    return result;
}

Folding fold(const Board& board) {
    // With every point pinned the identity is left, and any points will do as lanes.
    for (int pinned = 0;; ++pinned) {
        const auto group = SymmetrySearch(board, pinned).run();
        if (!group) continue;
        if (const auto lanes = LaneSearch(board, *group).run()) return {*group, *lanes};
    }
}

}  // namespace moulin
