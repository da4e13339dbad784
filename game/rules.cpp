#include "game/rules.hpp"

#include <fmt/format.h>

#include "game/error.hpp"

namespace moulin {

void validate(const Rules& rules) {
    if (rules.stones < min_stones || rules.stones > max_stones) {
        throw InputError(fmt::format("a side must have from {} to {} stones, not {}", min_stones,
                                     max_stones, rules.stones));
    }
    if (rules.move_limit && (*rules.move_limit < 1 || *rules.move_limit > max_move_limit)) {
        throw InputError(fmt::format("the move limit must be from 1 to {} plies, or none, not {}",
                                     max_move_limit, *rules.move_limit));
    }
    if (rules.move_limit && rules.metric == Metric::end) {
        throw InputError("the distance to the end has a meaning only with no move limit");
    }
}

std::vector<std::string> differences(const Rules& a, const Rules& b) {
    std::vector<std::string> found;
    const auto compare = [&](const char* rule, const std::string& ours, const std::string& theirs) {
        if (ours != theirs) found.push_back(fmt::format("{} {}, not {}", rule, ours, theirs));
    };
    const auto on_off = [](bool on) { return on ? "on" : "off"; };
    const auto limit = [](const Rules& rules) {
        return rules.move_limit ? std::to_string(*rules.move_limit) : "none";
    };
    if (a.board != b.board) found.emplace_back("another board");
    compare("stones", std::to_string(a.stones), std::to_string(b.stones));
    compare("flying", on_off(a.flying), on_off(b.flying));
    compare("sliding while placing", on_off(a.slide_while_placing), on_off(b.slide_while_placing));
    compare("first mill wins", on_off(a.first_mill_wins), on_off(b.first_mill_wins));
    compare("capture from a mill", to_string(a.mill_capture), to_string(b.mill_capture));
    compare("full board", to_string(a.full_board), to_string(b.full_board));
    compare("move limit", limit(a), limit(b));
    compare("distance to", to_string(a.metric), to_string(b.metric));
    return found;
}

std::string to_string(MillCapture rule) {
    if (rule == MillCapture::last_resort) return "last-resort";
    return rule == MillCapture::never ? "never" : "always";
}

std::string to_string(FullBoard rule) {
    return rule == FullBoard::draw ? "draw" : "loss";
}

std::string to_string(Metric metric) {
    return metric == Metric::end ? "end" : "capture";
}

PointSet removable(const Rules& rules, PointSet enemy) {
    if (rules.first_mill_wins) return {};
    if (rules.mill_capture == MillCapture::always) return enemy;
    const PointSet loose = enemy - rules.board.in_mills(enemy);
    return loose.empty() && rules.mill_capture == MillCapture::last_resort ? enemy : loose;
}

}  // namespace moulin
