#include "game/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/error.hpp"
#include "game/options/rule_table.hpp"

namespace moulin {

void validate(const Rules& rules) {
    for (const Rule& rule : rule_table()) {
        const RuleValue value = rule.get(rules);
        if (rule.kind == Rule::Kind::by_color) {
            rule.require_in_range(rules.stones.white);
            rule.require_in_range(rules.stones.black);
        } else if (rule.words.empty() && value) {
            rule.require_in_range(*value);
        }
    }
    if (rules.move_limit && rules.metric == Metric::end) {
        throw InputError("the distance to the end has a meaning only with no move limit");
    }
    if (rules.endgame_limit && rules.metric == Metric::end) {
        throw InputError("the distance to the end has a meaning only with no endgame limit",
                         "inexact_rules");
    }
    // A ban then outlasts a quiet move, and would have to be part of every stored position.
    if (rules.shuttle == Shuttle::banned && rules.mill_capture == MillCapture::never) {
        throw InputError(
            "shuttles cannot be banned where the capture from a mill is never allowed: a shuttle "
            "may then take nothing, which cannot be solved exactly; change one of the two rules",
            "inexact_rules");
    }
}

std::vector<std::string> differences(const Rules& a, const Rules& b) {
    std::vector<std::string> found;
    if (a.board != b.board) found.emplace_back("another board");
    for (const Rule& rule : rule_table()) {
        if (rule.get(a) == rule.get(b)) continue;
        found.push_back(fmt::format("{} {}, not {}", rule.title, rule.text(a), rule.text(b)));
    }
    return found;
}

bool operator==(const Rules& a, const Rules& b) {
    const auto agrees = [&](const Rule& rule) { return rule.get(a) == rule.get(b); };
    return a.board == b.board && std::ranges::all_of(rule_table(), agrees);
}

std::string to_string(MillCapture rule) {
    return find_rule("mill_capture")->spell(static_cast<int>(rule));
}

std::string to_string(FullBoard rule) {
    return find_rule("full_board")->spell(static_cast<int>(rule));
}

std::string to_string(Metric metric) {
    return find_rule("distance")->spell(static_cast<int>(metric));
}

PointSet removable(const Rules& rules, PointSet enemy) {
    if (rules.first_mill_wins) return {};
    if (rules.mill_capture == MillCapture::always) return enemy;
    const PointSet loose = enemy - rules.board.in_mills(enemy);
    return loose.empty() && rules.mill_capture == MillCapture::last_resort ? enemy : loose;
}

}  // namespace moulin
