#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/board.hpp"

namespace moulin {

/// When a stone that stands in a mill may be captured.
enum class MillCapture : std::uint8_t { last_resort, never, always };

/// What a board with no empty point means for the side to move.
enum class FullBoard : std::uint8_t { loss, draw };

/// How many stones a move takes that closes several mills.
enum class Captures : std::uint8_t { one, each_mill };

/// Whether a stone that has gone from one mill into another may go straight back.
enum class Shuttle : std::uint8_t { allowed, banned };

/// Whether a distance counts the plies to the next capture or to the end of the game.
enum class Metric : std::uint8_t { capture, end };

inline constexpr int min_stones = 3;  ///< A side with fewer has lost.
inline constexpr int default_move_limit = 100;
inline constexpr int max_move_limit = 10000;

/// The stones that each side begins with. They differ under a handicap.
struct Stones {
    int white;
    int black;
    friend constexpr bool operator==(Stones, Stones) = default;
};

/// Everything that decides a database's contents, and a name for it.
struct Rules {
    std::string name;  ///< A label: rules that differ in it alone are equal.
    Board board;
    Stones stones{9, 9};
    bool flying = true;
    bool slide_while_placing = false;
    bool first_mill_wins = false;
    MillCapture mill_capture = MillCapture::last_resort;
    FullBoard full_board = FullBoard::loss;
    std::optional<int> move_limit = default_move_limit;  ///< In quiet plies.
    Metric metric = Metric::capture;
    Captures captures = Captures::one;
    Shuttle shuttle = Shuttle::allowed;
    /// The move limit once both hands are empty and a side has three stones, if it is the shorter.
    std::optional<int> endgame_limit{};
    int fly_at = min_stones;        ///< A side flies with no more stones, board and hand together.
    bool fly_while_placing = true;  ///< If not, it flies only with an empty hand.
};

/// Throws InputError unless the rules can be played and solved.
void validate(const Rules& rules);

/// How `a` differs from `b`, in words: one entry a rule, such as "move limit 100, not none".
[[nodiscard]] std::vector<std::string> differences(const Rules& a, const Rules& b);

[[nodiscard]] bool operator==(const Rules& a, const Rules& b);

[[nodiscard]] std::string to_string(MillCapture rule);
[[nodiscard]] std::string to_string(FullBoard rule);
[[nodiscard]] std::string to_string(Metric metric);

/// The stones of `enemy` that a newly closed mill may take; none if the mill ends the game.
///
/// This is the rule itself, for the solver, which sees one side's stones at a time. Its moves and
/// unmoves both ask here, or it would miss parents. Other callers want `capturable`.
[[nodiscard]] PointSet removable(const Rules& rules, PointSet enemy);

/// The points that stay empty even if every stone is on the board.
[[nodiscard]] inline int spare_points(const Rules& rules) {
    return rules.board.size() - rules.stones.white - rules.stones.black;
}

/// How many more stones White begins with than Black.
[[nodiscard]] constexpr int handicap(const Rules& rules) {
    return rules.stones.white - rules.stones.black;
}

[[nodiscard]] constexpr bool may_slide(const Rules& rules, int in_hand) {
    return in_hand == 0 || rules.slide_while_placing;
}

[[nodiscard]] constexpr bool may_fly(const Rules& rules, int on_board, int in_hand) {
    const bool in_time = in_hand == 0 || (rules.slide_while_placing && rules.fly_while_placing);
    const int total = on_board + in_hand;
    return rules.flying && in_time && total >= min_stones && total <= rules.fly_at;
}

}  // namespace moulin
