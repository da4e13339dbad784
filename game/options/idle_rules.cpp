#include "game/options/idle_rules.hpp"

#include <algorithm>
#include <tuple>

namespace moulin {
namespace {

/// Whether two mills cross, and a side has the stones to close both at once and to take two.
bool can_close_two_mills(const Rules& rules) {
    const auto [fewer, more] = std::minmax(rules.stones.white, rules.stones.black);
    for (const PointSet one : rules.board.mills()) {
        for (const PointSet two : rules.board.mills()) {
            if (one != two && !(one & two).empty() && (one | two).size() <= more) {
                return fewer > min_stones;
            }
        }
    }
    return false;
}

/// Whether a stone can go from one mill into another, and the game go on after its capture.
bool can_shuttle(const Rules& rules) {
    const auto [fewer, more] = std::minmax(rules.stones.white, rules.stones.black);
    for (const PointSet left : rules.board.mills()) {
        for (const PointSet closed : rules.board.mills()) {
            const int stones = (left | closed).size() - 1;
            for (const Point from : stones <= more ? left - closed : PointSet()) {
                const bool slides = !(rules.board.neighbours(from) & (closed - left)).empty();
                const int enemy = stones <= fewer ? more : fewer;
                if ((slides || may_fly(rules, stones, 0)) && enemy > min_stones) return true;
            }
        }
    }
    return false;
}

std::optional<std::string_view> why_idle(const Rules& rules, std::string_view key) {
    const auto [fewer, more] = std::minmax(rules.stones.white, rules.stones.black);
    const bool no_capture = rules.first_mill_wins;
    const bool no_slide =
        no_capture && !rules.slide_while_placing && 2 * fewer >= rules.board.size();
    const bool too_many_to_fly = no_capture && fewer > rules.fly_at;
    const bool only_endgames = more == min_stones && !rules.slide_while_placing;
    const int move_limit = rules.move_limit.value_or(max_move_limit + 1);
    const int endgame_limit = rules.endgame_limit.value_or(max_move_limit + 1);

    constexpr std::string_view mill_wins = "the first mill ends the game";
    constexpr std::string_view board_fills = "the game ends before a stone can slide";
    constexpr std::string_view keeps_stones = "nothing is captured, and no side has so few stones";
    const std::initializer_list<std::tuple<std::string_view, bool, std::string_view>> cases{
        {"flying", no_slide, board_fills},
        {"flying", too_many_to_fly, keeps_stones},
        {"fly_at", !rules.flying, "flying is off"},
        {"fly_at", no_slide, board_fills},
        {"fly_at", more == min_stones || (no_capture && fewer != 4 && more != 4),
         "no side ever has four stones"},
        {"fly_while_placing", !rules.flying, "flying is off"},
        {"fly_while_placing", !rules.slide_while_placing, "no side slides while placing"},
        {"fly_while_placing", too_many_to_fly, keeps_stones},
        {"mill_capture", no_capture, mill_wins},
        {"captures", no_capture, mill_wins},
        {"captures", !can_close_two_mills(rules), "no move can take two stones"},
        {"shuttle", no_capture, mill_wins},
        {"shuttle", !can_shuttle(rules), "no stone can go to and fro between two mills"},
        {"full_board", spare_points(rules) > 0, "the stones cannot fill the board"},
        {"endgame_limit", no_slide, board_fills},
        {"endgame_limit", no_capture && fewer > min_stones, "no side ever has three stones"},
        {"endgame_limit", rules.move_limit && endgame_limit >= move_limit,
         "the move limit is no longer"},
        // No limit at all is never idle, for a database of values only needs it.
        {"move_limit", no_slide && rules.move_limit, board_fills},
        {"move_limit", only_endgames && rules.endgame_limit && endgame_limit <= move_limit,
         "the endgame limit holds from the first slide on"},
    };
    for (const auto& [rule, holds, cause] : cases) {
        if (rule == key && holds) return cause;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string_view> why_idle(const Rules& rules, const Rule& rule, RuleValue other) {
    if (rule.kind == Rule::Kind::limit && rules.metric == Metric::end) return std::nullopt;
    Rules changed = rules;
    rule.set(changed, other);
    return why_idle(changed, rule.key) ? why_idle(rules, rule.key) : std::nullopt;
}

Rules without_idle_rules(Rules rules, const Rules& usual) {
    for (const Rule& rule : rule_table()) {
        if (why_idle(rules, rule, rule.get(usual))) rule.set(rules, rule.get(usual));
    }
    return rules;
}

}  // namespace moulin
