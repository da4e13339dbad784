#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/options/sanmill_options.hpp"
#include "game/rules.hpp"

// Every rule but the board is one row of a table. The options, the keys of a board file, the
// manifest, the fingerprint, equality, and the descriptions all read that table.

namespace moulin {

/// A number, the index of a choice, or 0 and 1 for off and on. Only a limit can be empty.
using RuleValue = std::optional<int>;

/// The value of a rule of the kind `Rule::Kind::by_color`. Equal numbers are just that number.
struct ByColor : Stones {
    static constexpr int base = 1 << 8;

    [[nodiscard]] static constexpr ByColor of(int value) {
        return {{value % base, value < base ? value : value / base - 1}};
    }
    /// Both must be from 0 to below `base`.
    [[nodiscard]] constexpr int value() const {
        return white == black ? white : (black + 1) * base + white;
    }
};

/// One field of `Rules`.
struct Rule {
    enum class Kind : std::uint8_t { on_off, number, by_color, limit, choice };

    /// Marks a rule that the first version of the format did not know.
    struct Addition {
        int format_version;  ///< The first that knows it.
        RuleValue standard;  ///< The value under which all earlier games were played.
    };

    std::string_view key;             ///< In a board file.
    std::string title{};              ///< In messages, before a value. By default, the key.
    std::string_view label = "RULE";  ///< Stands for the value in the help.
    std::string_view help;
    Kind kind = Kind::number;
    std::vector<std::string_view> words{};  ///< The name of each value, unless it is a number.
    int least = 0;                          ///< For a number or a limit.
    int most = 0;
    std::string_view unit{};  ///< What such a number counts.
    RuleValue (*get)(const Rules&) = nullptr;
    void (*set)(Rules&, RuleValue) = nullptr;
    /// For `phrase`: one for each word, or else one for no limit or the least number, and one that
    /// any other number follows.
    std::vector<std::string> phrases{};
    bool affects_play = true;  ///< If not, a record need not state it.
    std::optional<Addition> added{};

    /// Such as "--move-limit".
    [[nodiscard]] std::string option() const;
    /// The rule in a description of a game; empty if it goes without saying.
    [[nodiscard]] std::string phrase(const Rules& rules) const;
    /// The options by which Sanmill states the rule.
    [[nodiscard]] std::vector<RuleSetting> sanmill(const Rules& rules) const;
    /// A value as an option spells it: "on", "9", "9:7", "none" or "last-resort".
    [[nodiscard]] std::string spell(RuleValue value) const;
    [[nodiscard]] std::string text(const Rules& rules) const { return spell(get(rules)); }
    /// The reverse of `spell`, in either case. Throws InputError, which calls the rule `name`.
    [[nodiscard]] RuleValue read(std::string_view written, std::string_view name) const;
    /// Throws InputError unless the number is from `least` to `most`.
    void require_in_range(int number) const;
    /// Whether board files, manifests and fingerprints state it. They leave out an added rule that
    /// has its standard value, so that older databases keep their bytes and their folders' names.
    [[nodiscard]] bool is_written(const Rules& rules) const {
        return !added || get(rules) != added->standard;
    }
};

/// The version of the format that knows handicaps, and the rules whose keys a file may omit.
inline constexpr int optional_keys_version = 3;

/// In the order of a board file. Fingerprints depend on it, so a new row goes last.
[[nodiscard]] std::span<const Rule> rule_table();

/// By its key, in either case and with hyphens or blanks for underscores; null if there is none.
[[nodiscard]] const Rule* find_rule(std::string_view key);

/// A key or a choice in lower case, with `joint` for each hyphen, underscore or blank.
[[nodiscard]] std::string spelt_with(char joint, std::string_view word);

/// The rules of play in words, the move limit included: "9 stones a side, flying, …".
[[nodiscard]] std::string describe(const Rules& rules);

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
