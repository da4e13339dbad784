#include "records/sanmill_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"

namespace moulin {
namespace {

struct SanmillVariant {
    std::string_view title;
    bool twelve_with_diagonals;
    std::string_view changes;  ///< To the options of its Nine Men's Morris.
};

constexpr std::array<SanmillVariant, 11> sanmill_variants{{
    {"Twelve Men's Morris", true, ""},
    {"Morabaraba", true,
     "BoardFullAction 4 EndgameNMoveRule 10 RestrictRepeatedMillsFormation true"},
    {"Dooz", true,
     "MillFormationActionInPlacingPhase 1 BoardFullAction 3 MayRemoveFromMillsAlways true"},
    {"Russian Mill", false, "OneTimeUseMill true MayRemoveFromMillsAlways true"},
    {"Cham Gonu", true,
     "MillFormationActionInPlacingPhase 4 MayFly false MayRemoveFromMillsAlways true"},
    {"Zhi Qi", true,
     "MillFormationActionInPlacingPhase 4 BoardFullAction 1 MayFly false "
     "MayRemoveFromMillsAlways true"},
    {"Cheng San Qi", false, "MillFormationActionInPlacingPhase 4 MayFly false"},
    {"Da San Qi", true,
     "MillFormationActionInPlacingPhase 4 IsDefenderMoveFirst true MayFly false "
     "MayRemoveFromMillsAlways true MayRemoveMultiple true"},
    {"Mul-Mulan", false,
     "HasDiagonalLines true MayFly false MayRemoveFromMillsAlways true "
     "InterventionCaptureEnabled true"},
    {"Nerenchi", true, "IsDefenderMoveFirst true MayRemoveFromMillsAlways true"},
    {"El Filja", false,
     "PiecesCount 12 MillFormationActionInPlacingPhase 5 BoardFullAction 1 MayFly false "
     "MayRemoveFromMillsAlways true"},
}};

/// An option of earlier releases, and what its two values are today.
struct FormerOption {
    std::string_view name;
    std::string_view successor;
    std::string_view if_on;  ///< Empty if the value is a number, which stays.
    std::string_view if_off;
};

constexpr std::array<FormerOption, 5> former_options{{
    {"HasBannedLocations", "MillFormationActionInPlacingPhase", "4", "0"},
    {"MayOnlyRemoveUnplacedPieceInPlacingPhase", "MillFormationActionInPlacingPhase", "1", "0"},
    {"IsWhiteLoseButNotDrawWhenBoardFull", "BoardFullAction", "0", "4"},
    {"IsLoseButNotChangeSideWhenNoWay", "StalemateAction", "0", "1"},
    {"MaxStepsLedToDraw", "NMoveRule", "", ""},
}};

/// Those of Sanmill's Nine Men's Morris, which are those of ours.
const std::vector<RuleSetting>& usual_settings() {
    static const std::vector<RuleSetting> settings = rule_settings(variant_rules("nine"));
    return settings;
}

bool is_on(std::string_view value) {
    return RuleSetting{"", RuleSetting::Type::check, 1}.agrees_with(value);
}

std::span<const std::string> stated_values(std::string_view name, const SanmillOptions& options) {
    const auto found = options.find(name);
    return found == options.end() ? std::span<const std::string>() : found->second;
}

/// Gives the rule a value with which the options agree, if it has one.
void fit_rule(const Rule& rule, Rules& rules, const SanmillOptions& options) {
    std::vector<RuleValue> values = {rule.get(rules)};
    for (int index = 0; index < std::ssize(rule.words); ++index) values.emplace_back(index);
    if (rule.kind == Rule::Kind::limit) values.emplace_back();
    for (const RuleSetting& setting : rule.sanmill(rules)) {
        for (const std::string& value : stated_values(setting.name, options)) {
            const std::optional<int> number = to_int(value);
            if (rule.words.empty() && number >= rule.least && number <= rule.most)
                values.push_back(number);
        }
    }
    for (const RuleValue value : values) {
        rule.set(rules, value);
        if (sanmill_differences(rule.sanmill(rules), options).empty()) return;
    }
}

}  // namespace

SanmillOptions sanmill_options_in(const std::vector<Tag>& tags) {
    SanmillOptions options;
    SanmillOptions by_former_names;
    for (const Tag& tag : tags) {
        const auto is_named = [key = option_key(tag.name)](std::string_view name) {
            return name.size() == key.size() && to_lower(name) == key;
        };
        for (const RuleSetting& setting : usual_settings()) {
            if (is_named(setting.name)) options[setting.name].push_back(tag.value);
        }
        for (const auto& [name, successor, if_on, if_off] : former_options) {
            if (!is_named(name)) continue;
            const std::string today(is_on(tag.value) ? if_on : if_off);
            by_former_names[successor].push_back(today.empty() ? tag.value : today);
        }
    }
    options.merge(by_former_names);
    return options;
}

bool is_rule_option(std::string_view name) {
    return !sanmill_options_in({{std::string(name), ""}}).empty();
}

bool sets_multiple_captures(const SanmillOptions& options) {
    return std::ranges::any_of(stated_values("MayRemoveMultiple", options), is_on);
}

std::optional<SanmillOptions> sanmill_variant(std::string_view title, bool takes_several) {
    for (auto [name, twelve_with_diagonals, changes] : sanmill_variants) {
        if (letters_and_digits(name) != letters_and_digits(title)) continue;
        if (takes_several && name == "Morabaraba") changes = "MayRemoveMultiple true";
        SanmillOptions options;
        if (twelve_with_diagonals)
            options = {{"PiecesCount", {"12"}}, {"HasDiagonalLines", {"true"}}};
        while (!changes.empty()) {
            const std::string_view option = take_word(changes);
            options[option].emplace_back(take_word(changes));
        }
        for (const RuleSetting& usual : usual_settings()) {
            if (!usual.name.ends_with("NMoveRule")) options.insert({usual.name, {usual.text()}});
        }
        return options;
    }
    return std::nullopt;
}

std::optional<std::string_view> sanmill_title(const Rules& rules) {
    for (const SanmillVariant& variant : sanmill_variants) {
        const auto options = sanmill_variant(variant.title);
        if (options && sanmill_differences(rule_settings(rules), *options).empty())
            return variant.title;
    }
    return std::nullopt;
}

std::vector<std::string> sanmill_differences(const std::vector<RuleSetting>& settings,
                                             const SanmillOptions& options) {
    std::vector<std::string> found;
    for (const RuleSetting& setting : settings) {
        for (const std::string& value : stated_values(setting.name, options)) {
            if (setting.agrees_with(value)) continue;
            found.push_back(fmt::format("{} ({} is {}{})", setting.rule, setting.name,
                                        printable(value.substr(0, 20)),
                                        setting.value ? ", not " + setting.text() : ""));
            break;
        }
    }
    return found;
}

std::optional<Rules> rules_of_sanmill_options(const Rules& nearest, const SanmillOptions& options) {
    for (Rules rules : {nearest, variant_rules("nine"), variant_rules("twelve")}) {
        for (const Rule& rule : rule_table()) fit_rule(rule, rules, options);
        if (sanmill_differences(rule_settings(rules), options).empty())
            return with_fitting_distance(rules);
    }
    return std::nullopt;
}

}  // namespace moulin
