#include "tools/engines/engine_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "game/error.hpp"
#include "game/fen.hpp"
#include "game/options/rule_table.hpp"
#include "game/options/sanmill_options.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "tools/engines/uci_dialect.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

using Range = ListedOptions::Range;

constexpr std::size_t max_listed_options = 1000;

int nearest_in(const Range& range, int value) {
    return std::max(range.least, std::min(value, range.most));
}

std::string in_words(const Range& range) {
    if (range.least == range.most) return fmt::format("only {}", range.least);
    return fmt::format("from {} to {}", range.least, range.most);
}

bool is_given(const EngineSettings& engine, std::string_view name) {
    return std::ranges::any_of(engine.options, [&](const EngineOption& option) {
        return option_key(option.name) == option_key(name);
    });
}

InputError cannot_play(const Rules& rules, std::string_view reason) {
    return InputError{fmt::format("cannot play {}: {}", rules.name, reason)};
}

/// Whether it is the option for a limit of either kind, and the rules have no such limit.
bool is_absent_limit(const RuleSetting& setting) {
    const auto is_for = [&](const char* key) { return setting.rule == find_rule(key)->title; };
    return (is_for("move_limit") || is_for("endgame_limit")) && setting.agrees_with("0");
}

void plan_listed_rule(OptionPlan& plan, RuleSetting setting, const Range& range,
                      const Rules& rules) {
    if (!setting.value) {
        throw cannot_play(rules, fmt::format("no value of its option {} ({}) fits these rules",
                                             setting.name, setting.rule));
    }
    int value = nearest_in(range, *setting.value);
    if (!setting.agrees_with(std::to_string(value))) {
        // Sanmill cannot do without a limit. Its longest makes no move illegal, and a draw that it
        // claims by it is overruled.
        if (rules.move_limit || !is_absent_limit(setting) || range.least == range.most) {
            throw cannot_play(rules,
                              fmt::format("its option {} ({}) takes {}, not {}", setting.name,
                                          setting.rule, in_words(range), setting.text()));
        }
        value = range.most;
        plan.warnings.insert(
            fmt::format("cannot be told that there is no move limit; it is told {} plies", value));
    }
    setting.value = value;
    plan.options.push_back({std::string(setting.name), setting.text()});
}

/// Whether an engine that does not list this option can be expected to keep the rule.
/// `standard` is the same option in the standard game.
bool can_do_without(const RuleSetting& setting, const RuleSetting& standard,
                    const ListedOptions& listed, const Rules& rules) {
    const Range* stones = listed.find(find_rule("stones")->sanmill(rules).front().name);
    // No option can name a board that Sanmill lacks, so an engine for one is made for it. If it
    // does not even list the number of stones, it is made for the whole game.
    const bool own_board = !has_fen(rules.board);
    if (own_board && stones == nullptr) return true;
    // An engine for one game, as `moulin uci` is, leaves out an option that no value would fit.
    if (!setting.value) return own_board || (stones != nullptr && stones->least == stones->most);
    if (is_absent_limit(setting)) return true;
    return setting.rule != find_rule("endgame_limit")->title &&
           setting.agrees_with(standard.text());
}

void plan_rules(OptionPlan& plan, const EngineSettings& engine, const ListedOptions& listed,
                const Rules& rules) {
    const std::vector<RuleSetting> standard = rule_settings(variant_rules("nine"));
    std::vector<std::string> lacking;
    std::string amended = engine.argument;
    for (const RuleSetting& setting : uci_settings(rules)) {
        if (const Range* range = listed.find(setting.name)) {
            plan_listed_rule(plan, setting, *range, rules);
            continue;
        }
        const RuleSetting& usual = *std::ranges::find(standard, setting.name, &RuleSetting::name);
        if (is_given(engine, setting.name) || can_do_without(setting, usual, listed, rules))
            continue;
        if (!setting.value) {
            throw cannot_play(rules,
                              fmt::format("it has no option for the rule on {}", setting.rule));
        }
        lacking.push_back(fmt::format("{} ({})", setting.name, setting.rule));
        amended += fmt::format(";{}={}", setting.name, setting.text());
    }
    if (lacking.empty()) return;
    throw cannot_play(rules, fmt::format("it lists no option {}; if it keeps these rules all the "
                                         "same, give the player as `{}`",
                                         fmt::join(lacking, ", "), shell_word(amended)));
}

/// Sanmill's C++ engine takes its time from these options, and not from `go movetime`.
void plan_time(OptionPlan& plan, const ListedOptions& listed, Duration search_time) {
    const auto milliseconds = static_cast<int>(search_time.count());
    const auto set = [&](const char* name, int value) {
        if (const Range* range = listed.find(name)) {
            plan.options.push_back({name, std::to_string(nearest_in(*range, value))});
        }
    };
    set("MoveTime", std::max(milliseconds / 1000, 1));  // Zero would mean no limit.
    set("MoveTimeMs", milliseconds);
}

void plan_given_option(OptionPlan& plan, const EngineOption& option, const ListedOptions& listed,
                       const Rules& rules) {
    const std::string given = in_quotes(option.name + '=' + option.value);
    for (const RuleSetting& setting : uci_settings(rules)) {
        if (option_key(setting.name) != option_key(option.name)) continue;
        if (setting.agrees_with(option.value)) break;
        throw InputError(
            fmt::format("is given {}, which contradicts the rules of {} ({}); leave it out", given,
                        rules.name, setting.rule));
    }
    const Range* range = listed.find(option.name);
    const std::optional<int> number = to_int(option.value);
    if (range == nullptr) {
        plan.warnings.insert(
            fmt::format("lists no option {}; it is sent all the same", in_quotes(option.name)));
    } else if (number && nearest_in(*range, *number) != *number) {
        // Sanmill would ignore it without a word.
        throw InputError(fmt::format("is given {}, but takes {}", given, in_words(*range)));
    }
    plan.options.push_back(option);
}

}  // namespace

void ListedOptions::read(std::string_view line) {
    if (take_word(line) != "option" || take_word(line) != "name") return;
    if (ranges_.size() >= max_listed_options) return;
    Range& range = ranges_[option_key(take_until(line, "type"))];
    if (take_word(line) != "spin") return;
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
        if (word == "min") range.least = to_int(take_word(line)).value_or(range.least);
        if (word == "max") range.most = to_int(take_word(line)).value_or(range.most);
    }
}

const ListedOptions::Range* ListedOptions::find(std::string_view name) const {
    const auto found = ranges_.find(option_key(name));
    return found == ranges_.end() ? nullptr : &found->second;
}

OptionPlan plan_options(const EngineSettings& engine, const ListedOptions& listed,
                        const Rules& rules, Duration search_time) {
    OptionPlan plan;
    plan_rules(plan, engine, listed, rules);
    plan_time(plan, listed, search_time);
    for (const EngineOption& option : engine.options)
        plan_given_option(plan, option, listed, rules);
    return plan;
}

}  // namespace moulin::tools
