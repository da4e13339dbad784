#pragma once

#include <map>
#include <string_view>

#include "game/options/rule_table.hpp"

namespace moulin {

/// The rules that someone has stated, as opposed to those that were left to a default.
class GivenRules {
public:
    void set(const Rule& rule, RuleValue value) { values_[rule.key] = value; }
    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }
    /// The rule must have been given.
    [[nodiscard]] RuleValue get(std::string_view key) const { return values_.at(key); }

    /// `rules` with these changes. Throws InputError if the result cannot be played.
    ///
    /// A limit of either kind and the distance to the end exclude each other, so whichever of the
    /// two is given overrides the other.
    [[nodiscard]] Rules applied_to(Rules rules) const;

private:
    std::map<std::string_view, RuleValue> values_;  // By key.
};

/// `game` with the move limit and the kind of distance of `other`.
[[nodiscard]] Rules with_limit_of(const Rules& other, Rules game);

/// The same rules, with the distance to the next capture if they have a limit of either kind.
[[nodiscard]] Rules with_fitting_distance(Rules rules);

}  // namespace moulin
