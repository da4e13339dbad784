#include "records/stated_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "game/options/given_rules.hpp"
#include "game/options/idle_rules.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/variants.hpp"
#include "records/sanmill_rules.hpp"

namespace moulin {
namespace {

struct RuleConflict {
    InputError error;
    std::optional<Rules> stated;  ///< Rules that would not meet it, if we have such.
};

/// The name of the first variant that is played on it, or else all its lines.
std::string board_text(const Board& board) {
    for (const Variant& variant : known_variants()) {
        if (variant.rules.board == board) return variant.rules.name;
    }
    std::vector<std::string> parts;
    for (const Line& line : board.lines()) parts.push_back(board.names(line, '-'));
    for (const Point point : board.points()) {
        if (board.neighbours(point).empty()) parts.push_back(board.name(point));
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

std::string title_of(const Rules& rules) {
    for (const Variant& variant : known_variants()) {
        Rules named = with_limit_of(rules, variant.rules);
        // The two programs have one title for their two ways of flying in Lasker Morris.
        named.fly_while_placing = rules.fly_while_placing;
        if (named == rules) return variant.title;
    }
    return std::string(sanmill_title(rules).value_or("Custom"));
}

RuleConflict conflict(std::string_view game, const std::vector<std::string>& differing,
                      std::optional<Rules> stated) {
    const std::string list = fmt::format("{}", fmt::join(differing, "; "));
    const std::string message =
        game.empty() ? "this game was played by other rules than those in use: " + list
                     : fmt::format("this is a game of {}, whose rules differ from those in use: {}",
                                   game, list);
    return {InputError(message, "other_rules", {{"differences", list}}), std::move(stated)};
}

/// Leaves out a rule that never comes into play, such as that on a board that cannot fill.
std::optional<RuleConflict> compare_rules(std::string_view game, Rules stated, const Rules& ours) {
    Rules compared = stated;
    for (const Rule& rule : rule_table()) {
        const std::vector<RuleSetting> theirs = rule.sanmill(stated);
        const std::vector<RuleSetting> mine = rule.sanmill(ours);
        const auto agree = [](const RuleSetting& their, const RuleSetting& my) {
            return their.value && my.agrees_with(their.text());
        };
        const bool is_idle = !mine.empty() && std::ranges::equal(theirs, mine, agree);
        if (is_idle || !rule.affects_play || why_idle(ours, rule, rule.get(stated))) {
            rule.set(compared, rule.get(ours));
        }
    }
    if (compared == ours) return std::nullopt;
    return conflict(game, differences(compared, ours), with_fitting_distance(std::move(stated)));
}

std::optional<RuleConflict> check_rules_tag(const Rules& ours, std::string_view text) {
    Rules stated = ours;
    for (const Rule& rule : rule_table()) {
        if (rule.added) rule.set(stated, rule.added->standard);
    }
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::string_view key = word.substr(0, word.find('='));
        const std::string value = to_lower(word.substr(std::min(key.size() + 1, word.size())));
        if (to_lower(key) == "board") {
            if (value == board_text(ours.board)) continue;
            const auto variant = find_variant(value);
            if (!variant) return conflict("", {"another board"}, std::nullopt);
            stated.board = variant->rules.board;
        } else if (const Rule* rule = find_rule(key)) {
            rule->set(stated, rule->read(value, fmt::format("the Rules tag's {}", rule->key)));
        } else {
            return conflict("", {in_quotes(word) + ", which this version does not know"}, {});
        }
    }
    validate(with_fitting_distance(stated));
    return compare_rules("", std::move(stated), ours);
}

/// Whether the tag is named after the rule, as [MoveLimit "50"] is.
bool is_tag_of(const Rule& rule, const Tag& tag) {
    if (!rule.affects_play || letters_and_digits(tag.name) != letters_and_digits(rule.key)) {
        return false;
    }
    // Such a tag as [Captures "White 3, Black 2"] was in use before the rule was.
    return !rule.added || rule.kind != Rule::Kind::choice ||
           std::ranges::count(rule.words, spelt_with('-', tag.value)) > 0;
}

std::optional<RuleConflict> check_single_rules(const Rules& ours, const std::vector<Tag>& tags) {
    Rules stated = ours;
    for (const Tag& tag : tags) {
        for (const Rule& rule : rule_table()) {
            if (!is_tag_of(rule, tag)) continue;
            rule.set(stated, rule.read(trim(tag.value), "the tag " + printable(tag.name)));
        }
    }
    if (stated == ours) return std::nullopt;
    validate(with_fitting_distance(stated));
    return compare_rules("", std::move(stated), ours);
}

std::optional<RuleConflict> check_options(const Rules& ours, std::string_view game,
                                          const std::vector<Tag>& options) {
    const std::vector<std::string> differing = sanmill_differences(ours, options);
    if (differing.empty()) return std::nullopt;
    Rules nearest = ours;
    if (!game.empty()) nearest.endgame_limit.reset();  // It belongs to another game.
    return conflict(game, differing, rules_of_sanmill_options(nearest, options));
}

/// Other programs have a tag of this name too, which holds prose.
std::optional<std::string_view> rules_tag(const Record& record) {
    const auto tag = record.tag("Rules");
    return tag && tag->find('=') != std::string_view::npos ? tag : std::nullopt;
}

bool is_sanmills(const Record& record) {
    return !rules_tag(record) && std::ranges::any_of(std::array{"Site", "Event"}, [&](auto name) {
        return to_lower(record.tag(name).value_or("")).starts_with("sanmill");
    });
}

std::vector<Tag> tags_and_options(const RuleEvidence& evidence) {
    std::vector<Tag> stated = evidence.record.tags;
    stated.insert(stated.end(), evidence.options.begin(), evidence.options.end());
    return stated;
}

bool has_sanmills_flying(const RuleEvidence& evidence) {
    return is_sanmills(evidence.record) ||
           (!rules_tag(evidence.record) &&
            states_option(tags_and_options(evidence), "MayMoveInPlacingPhase"));
}

/// The stones of a game that starts on an empty board with unequal hands.
std::optional<ByColor> handicap_at_start(const Record& record) {
    const Position& start = record.start.position;
    const ByColor hands{start.side(Color::white).in_hand, start.side(Color::black).in_hand};
    const bool is_one = start.occupied().empty() && hands.white != hands.black &&
                        std::min(hands.white, hands.black) >= min_stones;
    return is_one ? std::optional(hands) : std::nullopt;
}

std::optional<RuleConflict> check_handicap(const Rules& ours, const Record& record) {
    const std::optional<ByColor> hands = handicap_at_start(record);
    const Rule& stones = *find_rule("stones");
    // A database answers for either colouring.
    if (!hands || stones.get(ours) == ByColor{hands->black, hands->white}.value()) return {};
    Rules stated = ours;
    stones.set(stated, hands->value());
    return compare_rules("", std::move(stated), ours);
}

/// Whether the record settles a rule by more than its game's name. Up to version 7 Sanmill keeps
/// the name under most changes of the rules.
bool overrides_name(const Rule& rule, const Rules& ours, const RuleEvidence& evidence) {
    if (rule.key == "stones" && handicap_at_start(evidence.record)) return true;
    if (rule.key == "captures" && evidence.takes_several) return true;
    if (rule.key == "fly_while_placing" && has_sanmills_flying(evidence)) return true;
    const std::vector<Tag> stated = tags_and_options(evidence);
    return std::ranges::any_of(stated, [&](const Tag& tag) { return is_tag_of(rule, tag); }) ||
           std::ranges::any_of(rule.sanmill(ours), [&](const RuleSetting& setting) {
               return states_option(stated, setting.name);
           });
}

std::optional<RuleConflict> check_sanmill_variant(const Rules& ours, std::string_view name,
                                                  std::vector<Tag> options,
                                                  const RuleEvidence& evidence) {
    for (const Rule& rule : rule_table()) {
        if (!overrides_name(rule, ours, evidence)) continue;
        for (const RuleSetting& setting : rule.sanmill(ours)) {
            std::erase_if(options, [&](const Tag& option) { return option.name == setting.name; });
        }
    }
    return check_options(ours, printable(name) + " as Sanmill plays it", options);
}

std::optional<RuleConflict> check_own_variant(const Rules& ours, const Variant& variant,
                                              const RuleEvidence& evidence) {
    Rules named = with_limit_of(ours, variant.rules);
    for (const Rule& rule : rule_table()) {
        if (overrides_name(rule, ours, evidence)) rule.set(named, rule.get(ours));
    }
    Rules limited = named;
    if (!named.endgame_limit) limited.endgame_limit = ours.endgame_limit;
    if (!compare_rules("", limited, ours)) return std::nullopt;
    return compare_rules(fmt::format("{} (the variant {})", variant.title, variant.rules.name),
                         named, ours);
}

/// A name says nothing of the move limit, nor of an endgame limit unless its game has one.
std::optional<RuleConflict> check_variant(const Rules& ours, std::string_view name,
                                          const RuleEvidence& evidence) {
    constexpr std::array<std::string_view, 5> no_names = {"", "custom", "standard", "normal",
                                                          "fromposition"};
    const bool by_sanmill = is_sanmills(evidence.record);
    const std::string bare = letters_and_digits(name);
    const bool says_nothing =
        std::ranges::count(no_names, bare) > 0 && (!bare.empty() || name.size() < 2);
    if (says_nothing || (!by_sanmill && name == title_of(ours))) return std::nullopt;

    // Sanmill's opening book calls the standard game so.
    const std::optional<Variant> variant = find_variant(bare == "nmm" ? "nine" : name);
    // Where both programs have a name, it is ours only in the spellings that we use.
    const bool is_ours = variant && !by_sanmill && (name == variant->title || name == bare);
    const bool takes_several =
        evidence.takes_several || sets_multiple_captures(tags_and_options(evidence));
    if (auto options = is_ours ? std::nullopt : sanmill_variant(name, takes_several)) {
        return check_sanmill_variant(ours, name, std::move(*options), evidence);
    }
    if (variant) return check_own_variant(ours, *variant, evidence);
    if (!bare.empty() && bare == letters_and_digits(ours.name)) return std::nullopt;
    return RuleConflict{
        InputError(fmt::format("this is a game of {}, whose rules are not known; if "
                               "they are those in use, delete its Variant tag",
                               in_quotes(name)),
                   "unknown_variant", {{"variant", printable(name)}}),
        std::nullopt};
}

std::optional<RuleConflict> first_conflict(const Rules& rules, const RuleEvidence& evidence) {
    try {
        if (const auto tag = rules_tag(evidence.record)) {
            if (auto found = check_rules_tag(rules, *tag)) return found;
        }
        if (auto found = check_handicap(rules, evidence.record)) return found;
        std::vector<Tag> stated = tags_and_options(evidence);
        for (const Tag& tag : stated) {
            if (!states_variant(tag)) continue;
            if (auto found = check_variant(rules, trim(tag.value), evidence)) return found;
        }
        if (auto found = check_single_rules(rules, stated)) return found;
        std::erase_if(stated, [](const Tag& tag) { return !is_rule_option(tag.name); });
        return stated.empty() ? std::nullopt : check_options(rules, "", stated);
    } catch (const InputError& error) {
        return RuleConflict{error, std::nullopt};
    }
}

}  // namespace

const std::vector<Variant>& known_variants() {
    static const std::vector<Variant> all = variants();
    return all;
}

void state_rules(Record& record, const Rules& rules) {
    std::string text = "board=" + board_text(rules.board);
    for (const Rule& rule : rule_table()) {
        if (!rule.affects_play || !rule.is_written(rules)) continue;
        text += fmt::format(" {}={}", rule.key, rule.text(rules));
    }
    record.set_tag("Variant", title_of(rules));
    record.set_tag("Rules", text);
}

bool states_variant(const Tag& tag) {
    const std::string name = letters_and_digits(tag.name);
    if (name == "variant") return true;
    if (name != "rules" && name != "ruleset" && name != "gametype" && name != "game") return false;
    if (sanmill_variant(tag.value)) return true;
    const std::optional<Variant> variant = find_variant(tag.value);
    // "Game: three" may be the third of a match.
    return variant && (name != "game" || letters_and_digits(tag.value) != variant->rules.name);
}

bool is_title_of_other_game(const Rules& rules, std::string_view heading) {
    const std::string bare = letters_and_digits(heading);
    return std::ranges::any_of(known_variants(), [&](const Variant& variant) {
        // The standard game's title also serves as the name of the whole family.
        return variant.rules.name != "nine" && letters_and_digits(variant.title) == bare &&
               (variant.rules.board != rules.board ||
                variant.rules.stones.white != rules.stones.white ||
                variant.rules.shuttle != rules.shuttle);
    });
}

std::optional<InputError> find_conflict(const Rules& rules, const RuleEvidence& evidence) {
    std::optional<RuleConflict> found = first_conflict(rules, evidence);
    return found ? std::optional(std::move(found->error)) : std::nullopt;
}

std::optional<Rules> rules_of_record(const Rules& nearest, const RuleEvidence& evidence) {
    // Each round meets one source: the Rules tag, the start, a name, single tags or options. More
    // rounds than that mean that they contradict each other.
    constexpr int most_rounds = 6;
    std::optional<Rules> rules = nearest;
    for (int round = 0; rules && round < most_rounds; ++round) {
        if (evidence.takes_several) rules->captures = Captures::each_mill;
        if (has_sanmills_flying(evidence))
            rules->fly_while_placing = !rules->flying || !rules->slide_while_placing;
        std::optional<RuleConflict> found = first_conflict(*rules, evidence);
        if (found) {
            rules = std::move(found->stated);
            continue;
        }
        try {
            validate(*rules);
            return rules;
        } catch (const InputError&) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Rules> rules_with_sanmills_flying(const Rules& rules, const RuleEvidence& evidence) {
    const Position& start = evidence.record.start.position;
    if (!rules.flying || !rules.slide_while_placing || !rules.fly_while_placing ||
        start.mover.in_hand + start.opponent.in_hand == 0 || !has_sanmills_flying(evidence)) {
        return std::nullopt;
    }
    Rules exact = rules;
    exact.fly_while_placing = false;
    return exact;
}

}  // namespace moulin
