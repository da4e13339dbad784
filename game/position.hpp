#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <compare>
#include <cstdint>
#include <optional>

#include "game/point_set.hpp"
#include "game/rules.hpp"

namespace moulin {

enum class Color : std::uint8_t { white, black };

[[nodiscard]] constexpr Color other(Color color) {
    return color == Color::white ? Color::black : Color::white;
}

/// The count of quiet plies stops here, far above any move limit and far below overflow.
inline constexpr int max_quiet_plies = (1 << 30) - 1;

/// One player's stones, on the board and in hand.
struct Side {
    PointSet stones;
    int in_hand = 0;

    [[nodiscard]] constexpr int total() const { return stones.size() + in_hand; }
    friend constexpr bool operator==(Side, Side) = default;
};

/// The move that would undo a shuttle. Its side may not close a mill by it on its next turn.
struct Ban {
    Point from{};
    Point to{};

    friend constexpr auto operator<=>(Ban, Ban) = default;
};

/// A position between two plies. Values do not depend on colours, so it is held from the point of
/// view of the side to move.
struct Position {
    Side mover;
    Side opponent;
    Color to_move = Color::white;
    int quiet_plies = 0;  ///< Since the last capture or placement.
    std::optional<Ban> mover_ban{};
    std::optional<Ban> opponent_ban{};

    [[nodiscard]] constexpr const Side& side(Color color) const {
        return color == to_move ? mover : opponent;
    }
    [[nodiscard]] constexpr Side& side(Color color) { return color == to_move ? mover : opponent; }
    [[nodiscard]] constexpr PointSet occupied() const { return mover.stones | opponent.stones; }
    [[nodiscard]] constexpr const std::optional<Ban>& ban(Color color) const {
        return color == to_move ? mover_ban : opponent_ban;
    }
    [[nodiscard]] constexpr std::optional<Ban>& ban(Color color) {
        return color == to_move ? mover_ban : opponent_ban;
    }
    [[nodiscard]] constexpr bool has_ban() const { return mover_ban || opponent_ban; }
    friend constexpr bool operator==(const Position&, const Position&) = default;
};

/// The same position with the other side to move.
[[nodiscard]] constexpr Position with_other_to_move(const Position& position) {
    return {position.opponent,    position.mover,        other(position.to_move),
            position.quiet_plies, position.opponent_ban, position.mover_ban};
}

/// The stones that a side begins with.
[[nodiscard]] constexpr int stones_of(const Rules& rules, Color color) {
    return color == Color::black ? rules.stones.black : rules.stones.white;
}

[[nodiscard]] constexpr Position start_position(const Rules& rules, Color first = Color::white) {
    return {{{}, stones_of(rules, first)}, {{}, stones_of(rules, other(first))}, first};
}

/// The quiet plies that draw the game from here: the move limit, or the endgame limit.
[[nodiscard]] constexpr std::optional<int> move_limit_in(const Rules& rules,
                                                         const Position& position) {
    if (!rules.endgame_limit || position.mover.in_hand + position.opponent.in_hand > 0 ||
        std::min(position.mover.total(), position.opponent.total()) != min_stones) {
        return rules.move_limit;
    }
    return std::min(*rules.endgame_limit, rules.move_limit.value_or(max_move_limit));
}

/// Whether the position's quiet plies have reached its move limit.
[[nodiscard]] constexpr bool is_out_of_plies(const Rules& rules, const Position& position) {
    const std::optional<int> limit = move_limit_in(rules, position);
    return limit && position.quiet_plies >= *limit;
}

/// The victims of a move in order, held without allocating.
class PointList {
public:
    static constexpr int capacity = max_stones - (min_stones - 1);

    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr int size() const { return size_; }
    constexpr void push_back(Point point) {
        assert(size_ < capacity);
        points_[size_++] = point;
    }

    [[nodiscard]] constexpr const Point* begin() const { return points_.data(); }
    [[nodiscard]] constexpr const Point* end() const { return points_.data() + size_; }

private:
    std::array<Point, capacity> points_{};
    std::uint8_t size_ = 0;
};

/// One side's whole turn.
struct Move {
    std::optional<Point> from;  ///< None for a placement.
    Point to{};
    PointList captures{};  ///< The stones that it takes, in the order in which it takes them.
    /// Whether it is a shuttle under rules that ban the way back. `legal_moves` and `Game::play`
    /// set it, and `after` needs it.
    bool bans_return = false;

    [[nodiscard]] constexpr PointSet victims() const {
        PointSet all;
        for (const Point point : captures) all = all.with(point);
        return all;
    }
    /// The same move, taking one more stone.
    [[nodiscard]] constexpr Move taking(Point point) const {
        Move longer = *this;
        longer.captures.push_back(point);
        return longer;
    }
    /// Calls visit(Point) for each victim, in order.
    template <class Visit>
    constexpr void for_each_victim(Visit visit) const {
        for (const Point point : captures) visit(point);
    }
    /// Orders that take the same stones are one move.
    friend constexpr bool operator==(const Move& a, const Move& b) {
        return a.from == b.from && a.to == b.to && a.victims() == b.victims();
    }
};

/// Whether the move neither places nor captures, and so counts towards the move limit.
[[nodiscard]] constexpr bool is_quiet(const Move& move) {
    return move.from && move.captures.empty();
}

/// The position after a legal move.
[[nodiscard]] constexpr Position after(const Position& position, const Move& move) {
    Side moved = position.mover;
    Side waiting = position.opponent;
    if (move.from) {
        moved.stones = moved.stones.without(*move.from);
    } else {
        --moved.in_hand;
    }
    moved.stones = moved.stones.with(move.to);
    waiting.stones = waiting.stones - move.victims();
    const int counted = position.quiet_plies + (position.quiet_plies < max_quiet_plies ? 1 : 0);
    Position next{waiting, moved, other(position.to_move), is_quiet(move) ? counted : 0};
    const std::optional<Ban>& ban = position.opponent_ban;
    if (ban && waiting.stones.contains(ban->from) && move.to != ban->to) next.mover_ban = ban;
    if (move.bans_return && move.from) next.opponent_ban = Ban{move.to, *move.from};
    return next;
}

}  // namespace moulin
