#include "records/sanmill_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "game/options/given_rules.hpp"
#include "game/options/rule_table.hpp"
#include "game/options/sanmill_options.hpp"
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

constexpr SanmillVariant engine_morabaraba{"Morabaraba", true, "MayRemoveMultiple true"};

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

/// Every value that the options give to one of today's.
std::vector<std::string> stated_values(std::string_view name, const std::vector<Tag>& options) {
    std::vector<std::string> values;
    for (const Tag& option : options) {
        if (option_key(option.name) == option_key(name)) values.push_back(option.value);
    }
    if (!values.empty()) return values;
    for (const FormerOption& former : former_options) {
        if (former.successor != name) continue;
        for (const std::string& value : stated_values(former.name, options)) {
            const std::string_view today = is_on(value) ? former.if_on : former.if_off;
            values.emplace_back(today.empty() ? std::string_view(value) : today);
        }
    }
    return values;
}

std::vector<std::string> contradictions(const std::vector<RuleSetting>& settings,
                                        const std::vector<Tag>& options) {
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

/// Gives the rule a value with which the options agree, if it has one.
void fit_rule(const Rule& rule, Rules& rules, const std::vector<Tag>& options) {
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
        if (contradictions(rule.sanmill(rules), options).empty()) return;
    }
}

}  // namespace

bool is_rule_option(std::string_view name) {
    static const std::set<std::string> keys = [] {
        std::set<std::string> all;
        for (const RuleSetting& setting : usual_settings()) all.insert(option_key(setting.name));
        for (const FormerOption& former : former_options) all.insert(option_key(former.name));
        return all;
    }();
    return keys.contains(option_key(name));
}

bool states_option(const std::vector<Tag>& options, std::string_view name) {
    return !stated_values(name, options).empty();
}

bool sets_multiple_captures(const std::vector<Tag>& options) {
    return std::ranges::any_of(stated_values("MayRemoveMultiple", options), is_on);
}

std::optional<std::vector<Tag>> sanmill_variant(std::string_view title, bool takes_several) {
    for (SanmillVariant variant : sanmill_variants) {
        if (letters_and_digits(variant.title) != letters_and_digits(title)) continue;
        if (takes_several && variant.title == engine_morabaraba.title) variant = engine_morabaraba;
        std::vector<Tag> options;
        if (variant.twelve_with_diagonals)
            options = {{"PiecesCount", "12"}, {"HasDiagonalLines", "true"}};
        for (std::string_view rest = variant.changes; !rest.empty();) {
            options.push_back({std::string(take_word(rest)), std::string(take_word(rest))});
        }
        for (const RuleSetting& usual : usual_settings()) {
            if (usual.name.ends_with("NMoveRule") || states_option(options, usual.name)) continue;
            options.push_back({std::string(usual.name), usual.text()});
        }
        return options;
    }
    return std::nullopt;
}

std::optional<std::string_view> sanmill_title(const Rules& rules) {
    for (const SanmillVariant& variant : sanmill_variants) {
        const auto options = sanmill_variant(variant.title);
        if (options && sanmill_differences(rules, *options).empty()) return variant.title;
    }
    return std::nullopt;
}

std::vector<std::string> sanmill_differences(const Rules& rules, const std::vector<Tag>& options) {
    return contradictions(rule_settings(rules), options);
}

std::optional<Rules> rules_of_sanmill_options(const Rules& nearest,
                                              const std::vector<Tag>& options) {
    for (Rules rules : {nearest, variant_rules("nine"), variant_rules("twelve")}) {
        for (const Rule& rule : rule_table()) fit_rule(rule, rules, options);
        if (sanmill_differences(rules, options).empty()) return with_fitting_distance(rules);
    }
    return std::nullopt;
}

}  // namespace moulin
