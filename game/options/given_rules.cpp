#include "game/options/given_rules.hpp"

#include <algorithm>

namespace moulin {

bool GivenRules::has(std::string_view key) const {
    return std::ranges::any_of(values_, [&](const auto& given) { return given.first->key == key; });
}

Rules GivenRules::applied_to(Rules rules) const {
    for (const auto& [rule, value] : values_) rule->set(rules, value);
    if (rules.move_limit && rules.metric == Metric::end) {
        if (!has("move_limit")) {
            rules.move_limit.reset();
        } else if (!has("distance")) {
            rules.metric = Metric::capture;
        }
    }
    if (rules.endgame_limit && rules.metric == Metric::end) {
        if (!has("endgame_limit")) {
            rules.endgame_limit.reset();
        } else if (!has("distance")) {
            rules.metric = Metric::capture;
        }
    }
    validate(rules);
    return rules;
}

Rules with_limit_of(const Rules& other, Rules game) {
    game.move_limit = other.move_limit;
    game.metric = other.metric;
    if (game.metric == Metric::end) game.endgame_limit.reset();
    return game;
}

Rules with_fitting_distance(Rules rules) {
    if (rules.move_limit || rules.endgame_limit) rules.metric = Metric::capture;
    return rules;
}

}  // namespace moulin
