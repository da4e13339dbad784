#include "game/options/sanmill_options.hpp"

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

/// For `RuleSetting::also`: any value will do for a rule that never comes into play.
std::function<bool(int)> any_value_if(bool idle) {
    return [idle](int /*value*/) { return idle; };
}

RuleSetting endgame_setting(const Rules& rules) {
    const int plies = rules.move_limit.value_or(0);
    if (rules.endgame_limit && (plies == 0 || *rules.endgame_limit < plies)) {
        return {"EndgameNMoveRule", RuleSetting::Type::spin, rules.endgame_limit};
    }
    const auto never_met = [plies](int limit) {
        return limit == 0 || (plies > 0 && limit > plies);
    };
    return {"EndgameNMoveRule", RuleSetting::Type::spin, plies, never_met};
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

std::vector<RuleSetting> Rule::sanmill(const Rules& rules) const {
    using enum RuleSetting::Type;
    const RuleValue value = get(rules);
    const RuleValue none;
    if (key == "stones") return {{"PiecesCount", spin, handicap(rules) == 0 ? value : none}};
    if (key == "flying") return {{"MayFly", check, value}};
    if (key == "fly_at") return {{"FlyPieceCount", spin, value, any_value_if(!rules.flying)}};
    if (key == "slide_while_placing") return {{"MayMoveInPlacingPhase", check, value}};
    if (key == "captures") return {{"MayRemoveMultiple", check, value}};
    if (key == "shuttle") return {{"RestrictRepeatedMillsFormation", check, value}};
    if (key == "move_limit") return {{"NMoveRule", spin, value.value_or(0)}};
    if (key == "endgame_limit") return {endgame_setting(rules)};
    if (key == "first_mill_wins") {
        return {{"PiecesAtLeastCount", spin, value == 1 ? rules.stones.white : min_stones}};
    }
    if (key == "mill_capture") {
        const RuleValue always = rules.mill_capture == MillCapture::always;
        const bool never = rules.mill_capture == MillCapture::never;
        return {{"MayRemoveFromMillsAlways", check, never ? none : always}};
    }
    if (key == "full_board") {
        const int action = rules.full_board == FullBoard::draw ? 4 : 0;  // With 0, White loses.
        return {{"BoardFullAction", spin, action, any_value_if(spare_points(rules) > 0)}};
    }
    return {};
}

std::vector<RuleSetting> rule_settings(const Rules& rules) {
    std::vector<RuleSetting> settings;
    for (const Rule& rule : rule_table()) {
        for (RuleSetting& setting : rule.sanmill(rules)) {
            setting.rule = rule.title;
            settings.push_back(std::move(setting));
        }
    }
    using enum RuleSetting::Type;
    const auto captures_as_usual = [](int action) { return action == 3; };
    const std::initializer_list<RuleSetting> others = {
        {"HasDiagonalLines", check, has_diagonals(rules.board), {}, "diagonals"},
        // These have one value in all our games.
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
    settings.insert(settings.end(), others);
    return settings;
}

std::string option_key(std::string_view name) {
    std::string key = to_lower(name);
    std::erase(key, ' ');
    return key == "piececount" ? "piecescount" : key;  // Sanmill takes both.
}

}  // namespace moulin
