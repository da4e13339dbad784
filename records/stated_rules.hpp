#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/error.hpp"
#include "game/variants.hpp"
#include "records/record.hpp"

// A record states its rules in our Rules tag, by a variant's name, or by Sanmill's options.

namespace moulin {

/// `variants()`, made only once.
[[nodiscard]] const std::vector<Variant>& known_variants();

/// Sets the Rules tag, which gives every rule of play, and the Variant tag, which Sanmill reads.
void state_rules(Record& record, const Rules& rules);

/// Whether it is a Variant tag, or one such as Rules or GameType that holds a game's name.
[[nodiscard]] bool states_variant(const Tag& tag);

/// Whether a heading is just the title of a game with another board, stones or ban.
[[nodiscard]] bool is_title_of_other_game(const Rules& rules, std::string_view heading);

/// All that tells by which rules a game was played.
struct RuleEvidence {
    const Record& record;
    const std::vector<Tag>& options;  ///< Those of Sanmill's that stand with it.
    bool takes_several;               ///< Some turn takes more than one stone.
};

/// How the tags and the options contradict `rules`. The error names each rule that differs.
[[nodiscard]] std::optional<InputError> find_conflict(const Rules& rules,
                                                      const RuleEvidence& evidence);

/// Rules that fit all the evidence, and else agree with `nearest`; none if we have no such rules.
[[nodiscard]] std::optional<Rules> rules_of_record(const Rules& nearest,
                                                   const RuleEvidence& evidence);

/// Sanmill has no option for flying with stones in hand, and never allows it. These are the rules
/// without it, if the game is Sanmill's and that can make a difference.
[[nodiscard]] std::optional<Rules> rules_with_sanmills_flying(const Rules& rules,
                                                              const RuleEvidence& evidence);

}  // namespace moulin
