#include "game/options/given_rules.hpp"

namespace moulin {

Rules GivenRules::applied_to(Rules rules) const {
    for (const Rule& rule : rule_table()) {
        if (has(rule.key)) rule.set(rules, get(rule.key));
    }
    for (const Rule& rule : rule_table()) {
        if (rule.kind != Rule::Kind::limit || !rule.get(rules) || rules.metric != Metric::end)
            continue;
        if (!has(rule.key)) {
            rule.set(rules, std::nullopt);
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
