#include "game/options/rule_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <type_traits>

#include "game/error.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// Completes the row of a field of `Rules` with all that follows from the field's type and its key.
template <auto field>
Rule row(Rule rule) {
    using Field = std::remove_reference_t<decltype(std::declval<Rules>().*field)>;
    if (rule.title.empty()) rule.title = spelt_with(' ', rule.key);
    if constexpr (std::is_same_v<Field, Stones>) {
        rule.kind = Rule::Kind::by_color;
        rule.get = [](const Rules& of) -> RuleValue { return ByColor{of.*field}.value(); };
        rule.set = [](Rules& of, RuleValue value) { of.*field = ByColor::of(value.value()); };
    } else if constexpr (std::is_same_v<Field, RuleValue>) {
        rule.kind = Rule::Kind::limit;
        rule.label = "PLIES|none";
        rule.least = 1;
        rule.most = max_move_limit;
        rule.get = [](const Rules& of) { return of.*field; };
        rule.set = [](Rules& of, RuleValue value) { of.*field = value; };
    } else {
        if (std::is_enum_v<Field>) rule.kind = Rule::Kind::choice;
        if (std::is_same_v<Field, bool>) {
            rule.kind = Rule::Kind::on_off;
            rule.words = {"off", "on"};
        }
        rule.get = [](const Rules& of) -> RuleValue { return static_cast<int>(of.*field); };
        rule.set = [](Rules& of, RuleValue value) { of.*field = Field(value.value()); };
    }
    return rule;
}

/// Stops compiling when `Rules` gains a field: give that field a row below, then name it here.
[[maybe_unused]] void every_field_has_a_row(const Rules& rules) {
    [[maybe_unused]] const auto& [name, board, stones, flying, slide_while_placing, first_mill_wins,
                                  mill_capture, full_board, move_limit, metric, captures, shuttle,
                                  endgame_limit, fly_at, fly_while_placing] = rules;
}

std::vector<Rule> list_rules() {
    return {
        row<&Rules::stones>({.key = "stones",
                             .label = "N|W:B",
                             .help = "Stones a side, or White's and Black's",
                             .least = min_stones,
                             .most = max_stones,
                             .unit = "stones a side"}),
        row<&Rules::flying>({.key = "flying",
                             .help = "Whether a side with few stones flies",
                             .phrases = {"no flying", "flying"}}),
        row<&Rules::slide_while_placing>(
            {.key = "slide_while_placing",
             .title = "sliding while placing",
             .help = "Whether a side may slide while it has stones in hand",
             .phrases = {"", "sliding while placing"}}),
        row<&Rules::first_mill_wins>({.key = "first_mill_wins",
                                      .help = "Whether the first mill wins the game",
                                      .phrases = {"", "the first mill wins"}}),
        row<&Rules::mill_capture>(
            {.key = "mill_capture",
             .title = "capture from a mill",
             .help = "When a stone in a mill may be taken",
             .words = {"last-resort", "never", "always"},
             .phrases = {"", "stones in mills are always safe", "stones in mills are never safe"}}),
        row<&Rules::full_board>({.key = "full_board",
                                 .help = "A full board, for the side to move",
                                 .words = {"loss", "draw"},
                                 .phrases = {"a full board loses", "a full board is a draw"}}),
        row<&Rules::move_limit>({.key = "move_limit",
                                 .help = "Quiet plies to a draw (default: 100)",
                                 .unit = "plies as the move limit",
                                 .phrases = {"no move limit", "a move limit of "}}),
        row<&Rules::metric>({.key = "distance",
                             .title = "distance to",
                             .label = "TO",
                             .help = "What distances count to (default: capture)",
                             .words = {"capture", "end"},
                             .phrases = {"", ""},
                             .affects_play = false}),
        row<&Rules::captures>({.key = "captures",
                               .help = "What a move takes that closes several mills",
                               .words = {"one", "each-mill"},
                               .phrases = {"", "a capture for each mill"},
                               .added = Rule::Addition{optional_keys_version, 0}}),
        row<&Rules::shuttle>({.key = "shuttle",
                              .title = "shuttles",
                              .help = "Whether a stone may go straight back between two mills",
                              .words = {"allowed", "banned"},
                              .phrases = {"", "shuttles banned"},
                              .added = Rule::Addition{optional_keys_version, 0}}),
        row<&Rules::endgame_limit>({.key = "endgame_limit",
                                    .help = "The move limit once a side has three stones",
                                    .unit = "plies as the endgame limit",
                                    .phrases = {"", "an endgame limit of "},
                                    .added = Rule::Addition{optional_keys_version, std::nullopt}}),
        row<&Rules::fly_at>({.key = "fly_at",
                             .title = "flying at",
                             .label = "3|4",
                             .help = "A side flies with so many stones or fewer",
                             .least = min_stones,
                             .most = min_stones + 1,
                             .unit = "stones when flying begins",
                             .phrases = {"", "flying begins at "},
                             .added = Rule::Addition{optional_keys_version, min_stones}}),
        row<&Rules::fly_while_placing>(
            {.key = "fly_while_placing",
             .title = "flying while placing",
             .help = "Whether a side that may slide with stones in hand may fly too",
             .phrases = {"flying only with an empty hand", ""},
             .added = Rule::Addition{optional_keys_version, 1}}),
    };
}

}  // namespace

std::span<const Rule> rule_table() {
    static const std::vector<Rule> table = list_rules();
    return table;
}

std::string Rule::option() const {
    return "--" + spelt_with('-', key);
}

std::string Rule::spell(RuleValue value) const {
    if (!value) return "none";
    if (const auto [white, black] = ByColor::of(*value); kind == Kind::by_color && white != black) {
        return fmt::format("{}:{}", white, black);
    }
    return words.empty() ? std::to_string(*value) : std::string(words.at(*value));
}

std::string Rule::phrase(const Rules& rules) const {
    const RuleValue value = get(rules);
    if (kind == Kind::by_color) {
        const auto [white, black] = rules.stones;
        return white == black ? fmt::format("{} stones a side", white)
                              : fmt::format("{} stones for White and {} for Black", white, black);
    }
    if (!value || (kind == Kind::number && value == least)) return phrases[0];
    if (kind == Kind::limit) return phrases[1] + counted(*value, "ply", "plies");
    if (kind == Kind::number) return phrases[1] + counted(*value, "stone", "stones");
    // The default for a full board is worth stating only where the board can fill.
    if (key == "full_board" && value == 0 && spare_points(rules) > 0) return "";
    return phrases.at(*value);
}

RuleValue Rule::read(std::string_view written, std::string_view name) const {
    const std::string word = spelt_with('-', written);
    std::string wanted = fmt::format("{}", fmt::join(words, " or "));
    if (kind == Kind::by_color) {
        const std::size_t colon = written.find(':');
        const auto white = to_int(trim(written.substr(0, colon)));
        const auto black = colon == written.npos ? white : to_int(trim(written.substr(colon + 1)));
        if (white && black) {
            for (const int number : {*white, *black}) require_in_range(number);
            return ByColor{*white, *black}.value();
        }
        wanted = "a number, or two such as 9:7";
    } else if (words.empty()) {
        if (kind == Kind::limit && word == "none") return std::nullopt;
        if (const auto value = to_int(trim(written))) return value;
        wanted = kind == Kind::limit ? "a number or none" : "a number";
    } else if (const auto found = std::ranges::find(words, word); found != words.end()) {
        return static_cast<int>(found - words.begin());
    }
    throw InputError(fmt::format("{} takes {}, not {}", name, wanted, in_quotes(written)));
}

void Rule::require_in_range(int number) const {
    if (number >= least && number <= most) return;
    throw InputError(fmt::format("a game may have from {} to {} {}{}, not {}", least, most, unit,
                                 kind == Kind::limit ? ", or none" : "", number));
}

const Rule* find_rule(std::string_view key) {
    const std::span<const Rule> table = rule_table();
    const auto found = std::ranges::find(table, spelt_with('_', key), &Rule::key);
    return found == table.end() ? nullptr : &*found;
}

std::string spelt_with(char joint, std::string_view word) {
    std::string spelt = to_lower(trim(word));
    std::ranges::replace_if(
        spelt, [](char c) { return c == '-' || c == '_' || c == ' '; }, joint);
    return spelt;
}

std::string describe(const Rules& rules) {
    std::vector<std::string> phrases;
    for (const Rule& rule : rule_table()) phrases.push_back(rule.phrase(rules));
    std::erase(phrases, "");
    return fmt::format("{}", fmt::join(phrases, ", "));
}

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
