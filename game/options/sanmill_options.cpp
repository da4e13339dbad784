#include "game/options/sanmill_options.hpp"

#include <algorithm>
#include <utility>

#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"

namespace moulin {
namespace {

std::optional<int> to_switch(const std::string& word) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return 1;
    if (word == "false" || word == "off" || word == "no" || word == "0") return 0;
    return std::nullopt;
}

std::optional<int> has_diagonals(const Board& board) {
    static const Board plain = variant_rules("nine").board;
    static const Board with_diagonals = variant_rules("twelve").board;
    if (board == plain) return 0;
    if (board == with_diagonals) return 1;
    return std::nullopt;
}

/// The options that have one value in all our games, unless a row of the table gives them another.
std::vector<RuleSetting> fixed_settings(const Rules& rules) {
    using enum RuleSetting::Type;
    const auto captures_as_usual = [](int action) { return action == 3; };
    return {
        {"ThreefoldRepetitionRule", check, 1, {}, "the draw by repetition"},
        {"StalemateAction", spin, 0, {}, "the loss of a blocked side"},
        {"MillFormationActionInPlacingPhase", spin, 0, captures_as_usual, "captures while placing"},
        {"IsDefenderMoveFirst", check, 0, {}, "who slides first"},
        {"OneTimeUseMill", check, 0, {}, "mills that capture only once"},
        {"StopPlacingWhenTwoEmptySquares", check, 0, any_value_if(spare_points(rules) >= 2),
         "the end of placing with two points free"},
        {"CustodianCaptureEnabled", check, 0, {}, "custodian captures"},
        {"InterventionCaptureEnabled", check, 0, {}, "captures by intervention"},
        {"LeapCaptureEnabled", check, 0, {}, "captures by leaping"},
    };
}

}  // namespace

std::string RuleSetting::text() const {
    if (type == Type::spin) return std::to_string(*value);
    return *value != 0 ? "true" : "false";
}

bool RuleSetting::agrees_with(std::string_view given) const {
    const std::optional<int> number =
        type == Type::spin ? to_int(given) : to_switch(to_lower(given));
    return number && (number == value || (also && also(*number)));
}

std::function<bool(int)> any_value_if(bool idle) {
    return [idle](int /*value*/) { return idle; };
}

std::vector<RuleSetting> rule_settings(const Rules& rules) {
    std::vector<RuleSetting> settings;
    for (const Rule& rule : rule_table()) {
        for (RuleSetting& setting : rule.sanmill(rules)) {
            setting.rule = rule.title;
            settings.push_back(std::move(setting));
        }
    }
    settings.push_back({"HasDiagonalLines",
                        RuleSetting::Type::check,
                        has_diagonals(rules.board),
                        {},
                        "diagonals"});
    for (RuleSetting& setting : fixed_settings(rules)) {
        if (std::ranges::count(settings, setting.name, &RuleSetting::name) > 0) continue;
        settings.push_back(std::move(setting));
    }
    return settings;
}

std::string option_key(std::string_view name) {
    std::string key = to_lower(name);
    std::erase(key, ' ');
    return key == "piececount" ? "piecescount" : key;  // Sanmill takes both.
}

}  // namespace moulin
