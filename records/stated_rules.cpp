#include "records/stated_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "game/options/idle_rules.hpp"
#include "game/options/rule_table.hpp"
#include "game/variants.hpp"
#include "records/sanmill_rules.hpp"

namespace moulin {
namespace {

/// The name of the first variant that is played on it, or else all its lines.
std::string board_text(const Board& board) {
    for (const Variant& variant : variants()) {
        if (variant.rules.board == board) return variant.rules.name;
    }
    std::vector<std::string> parts;
    for (const Line& line : board.lines()) parts.push_back(board.names(line, '-'));
    return fmt::format("{}", fmt::join(parts, ","));
}

/// Those of the rules of play for which is_wanted(rule) holds, as the Rules tag has them.
std::string rule_words(const Rules& rules, bool with_board, auto is_wanted) {
    std::string words = with_board ? "board=" + board_text(rules.board) : "";
    for (const Rule& rule : rule_table()) {
        if (rule.affects_play && is_wanted(rule))
            words += fmt::format(" {}={}", rule.key, rule.text(rules));
    }
    return std::string(trim(words));
}

std::string title_of(const Rules& rules) {
    for (const Variant& variant : variants()) {
        Rules named = with_limit_of(rules, variant.rules);
        // The two programs have one title for their two ways of flying in Lasker Morris.
        named.fly_while_placing = rules.fly_while_placing;
        if (named == rules) return variant.title;
    }
    return std::string(sanmill_title(rules).value_or("Custom"));
}

/// Leaves out a rule that never comes into play, such as that on a board that cannot fill.
std::vector<std::string> differences_in_play(const Rules& stated, const Rules& ours) {
    Rules compared = stated;
    for (const Rule& rule : rule_table()) {
        const std::vector<RuleSetting> theirs = rule.sanmill(stated);
        const std::vector<RuleSetting> mine = rule.sanmill(ours);
        const auto agree = [](const RuleSetting& their, const RuleSetting& my) {
            return their.value && my.agrees_with(their.text());
        };
        const bool is_idle = !mine.empty() && std::ranges::equal(theirs, mine, agree);
        if (is_idle || !rule.affects_play || why_idle(ours, rule, rule.get(stated)))
            rule.set(compared, rule.get(ours));
    }
    return compared == ours ? std::vector<std::string>() : differences(compared, ours);
}

/// Whether the tag is named after the rule, as [MoveLimit "50"] is.
bool is_tag_of(const Rule& rule, const Tag& tag) {
    if (!rule.affects_play || letters_and_digits(tag.name) != letters_and_digits(rule.key))
        return false;
    // Such a tag as [Captures "White 3, Black 2"] was in use before the rule was.
    return !rule.added || rule.kind != Rule::Kind::choice ||
           std::ranges::count(rule.words, spelt_with('-', tag.value)) > 0;
}

/// What one game states of its rules. Each `check` throws InputError if that is not `ours`.
class StatedRules {
public:
    StatedRules(const ReadGame& game, const std::vector<Tag>& options) : tags_(game.record.tags) {
        const Record& record = game.record;
        tags_.insert(tags_.end(), options.begin(), options.end());
        options_ = sanmill_options_in(tags_);
        // Other programs have a tag of this name too, which holds prose.
        if (const auto tag = record.tag("Rules"); tag && tag->find('=') != std::string_view::npos)
            rules_tag_ = *tag;
        by_sanmill_ =
            rules_tag_.empty() && std::ranges::any_of(std::array{"Site", "Event"}, [&](auto name) {
                return to_lower(record.tag(name).value_or("")).starts_with("sanmill");
            });
        has_sanmills_flying =
            by_sanmill_ || (rules_tag_.empty() && options_.contains("MayMoveInPlacingPhase"));
        const auto is_double = [](const RecordedMove& ply) { return ply.move.captures.size() > 1; };
        takes_several = (game.fault && game.fault->arguments().contains("captures")) ||
                        record.start.owed > 1 || std::ranges::any_of(record.moves, is_double);
        const Position& start = record.start.position;
        const ByColor hands{start.side(Color::white).in_hand, start.side(Color::black).in_hand};
        if (start.occupied().empty() && hands.white != hands.black &&
            std::min(hands.white, hands.black) >= min_stones) {
            handicap_ = hands;
        }
    }

    [[nodiscard]] std::optional<InputError> conflict_with(const Rules& ours) {
        nearer_.reset();
        try {
            if (!rules_tag_.empty()) check_rules_tag(ours);
            check_handicap(ours);
            for (const Tag& tag : tags_) {
                if (states_variant(tag)) check_variant(ours, trim(tag.value));
            }
            check_single_rules(ours);
            if (!options_.empty()) check_options(ours, "", options_);
        } catch (const InputError& error) {
            return error;
        }
        return std::nullopt;
    }

    /// Rules that fit all that is stated, and else agree with these; none if we have no such rules.
    [[nodiscard]] std::shared_ptr<const Rules> fitting(std::optional<Rules> rules) {
        // Each round meets one source: the Rules tag, the start, a name, single tags or options.
        // More rounds than that mean that they contradict each other.
        constexpr int most_rounds = 6;
        for (int round = 0; rules && round < most_rounds; ++round, rules = nearer_) {
            if (takes_several) rules->captures = Captures::each_mill;
            if (has_sanmills_flying)
                rules->fly_while_placing = !rules->flying || !rules->slide_while_placing;
            if (conflict_with(*rules)) continue;
            try {
                validate(*rules);
                return std::make_shared<Rules>(*rules);
            } catch (const InputError&) {
                break;
            }
        }
        return nullptr;
    }

    bool takes_several = false;  ///< Some turn takes more than one stone, or was refused for that.
    /// Sanmill has no option for flying with stones in hand, and never allows it.
    bool has_sanmills_flying = false;

private:
    /// The argument `rules` has what the game states instead, in the form of a Rules tag, so that a
    /// page can word it in any language. It is empty if we have no such rules.
    [[nodiscard]] InputError other_rules(const Rules& ours, std::string_view game,
                                         const std::vector<std::string>& differing) const {
        const Rules& stated = nearer_ ? *nearer_ : ours;
        const auto differs = [&](const Rule& rule) { return rule.get(stated) != rule.get(ours); };
        const std::string words = rule_words(stated, stated.board != ours.board, differs);
        const std::string list = fmt::format("{}", fmt::join(differing, "; "));
        const std::string cause =
            game.empty()
                ? "this game was played by other rules than those in use"
                : fmt::format("this is a game of {}, whose rules differ from those in use", game);
        return {cause + ": " + list, "other_rules", {{"differences", list}, {"rules", words}}};
    }

    void check_same(const Rules& ours, const Rules& stated, std::string_view game = "") {
        const std::vector<std::string> differing = differences_in_play(stated, ours);
        if (differing.empty()) return;
        nearer_ = with_fitting_distance(stated);
        throw other_rules(ours, game, differing);
    }

    void check_options(const Rules& ours, std::string_view game, const SanmillOptions& options) {
        const auto differing = sanmill_differences(rule_settings(ours), options);
        if (differing.empty()) return;
        Rules nearest = ours;
        if (!game.empty()) nearest.endgame_limit.reset();  // It belongs to another game.
        nearer_ = rules_of_sanmill_options(nearest, options);
        throw other_rules(ours, game, differing);
    }

    void check_rules_tag(const Rules& ours) {
        Rules stated = ours;
        for (const Rule& rule : rule_table()) {
            if (rule.added) rule.set(stated, rule.added->standard);
        }
        std::string_view text = rules_tag_;
        for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
            const std::string_view key = word.substr(0, word.find('='));
            const std::string value = to_lower(word.substr(std::min(key.size() + 1, word.size())));
            if (to_lower(key) == "board") {
                if (value == board_text(ours.board)) continue;
                const auto variant = find_variant(value);
                if (!variant) throw other_rules(ours, "", {"another board"});
                stated.board = variant->rules.board;
            } else if (const Rule* rule = find_rule(key)) {
                rule->set(stated, rule->read(value, fmt::format("the Rules tag's {}", rule->key)));
            } else {
                throw other_rules(ours, "",
                                  {in_quotes(word) + ", which this version does not know"});
            }
        }
        validate(with_fitting_distance(stated));
        check_same(ours, stated);
    }

    void check_handicap(const Rules& ours) {
        if (!handicap_) return;
        const Rule& stones = *find_rule("stones");
        // A database answers for either colouring.
        if (stones.get(ours) == ByColor{handicap_->black, handicap_->white}.value()) return;
        Rules stated = ours;
        stones.set(stated, handicap_->value());
        check_same(ours, stated);
    }

    void check_single_rules(const Rules& ours) {
        Rules stated = ours;
        for (const Tag& tag : tags_) {
            for (const Rule& rule : rule_table()) {
                if (!is_tag_of(rule, tag)) continue;
                rule.set(stated, rule.read(trim(tag.value), "the tag " + printable(tag.name)));
            }
        }
        if (stated == ours) return;
        validate(with_fitting_distance(stated));
        check_same(ours, stated);
    }

    /// Whether the record settles a rule by more than its game's name. Up to version 7 Sanmill
    /// keeps the name under most changes of the rules.
    [[nodiscard]] bool overrides_name(const Rule& rule, const Rules& ours) const {
        const auto is_set = [&](const RuleSetting& each) { return options_.contains(each.name); };
        return (rule.key == "stones" && handicap_) || (rule.key == "captures" && takes_several) ||
               (rule.key == "fly_while_placing" && has_sanmills_flying) ||
               std::ranges::any_of(tags_, [&](const Tag& tag) { return is_tag_of(rule, tag); }) ||
               std::ranges::any_of(rule.sanmill(ours), is_set);
    }

    /// A name says nothing of the move limit, nor of an endgame limit unless its game has one.
    void check_variant(const Rules& ours, std::string_view name) {
        const std::string bare = letters_and_digits(name);
        const bool says_nothing = (bare.empty() && name.size() < 2) ||
                                  is_one_of(bare, {"custom", "standard", "normal", "fromposition"});
        if (says_nothing || (!by_sanmill_ && name == title_of(ours))) return;

        // Sanmill's opening book calls the standard game so.
        const std::optional<Variant> variant = find_variant(bare == "nmm" ? "nine" : name);
        // Where both programs have a name, it is ours only in the spellings that we use.
        const bool is_ours = variant && !by_sanmill_ && (name == variant->title || name == bare);
        const bool has_several = takes_several || sets_multiple_captures(options_);
        if (auto options = is_ours ? std::nullopt : sanmill_variant(name, has_several)) {
            for (const Rule& rule : rule_table()) {
                if (!overrides_name(rule, ours)) continue;
                for (const RuleSetting& setting : rule.sanmill(ours)) options->erase(setting.name);
            }
            check_options(ours, printable(name) + " as Sanmill plays it", *options);
        } else if (variant) {
            check_own_variant(ours, *variant);
        } else if (bare.empty() || bare != letters_and_digits(ours.name)) {
            throw InputError(fmt::format("this is a game of {}, whose rules are not known; if "
                                         "they are those in use, delete its Variant tag",
                                         in_quotes(name)),
                             "unknown_variant", {{"variant", printable(name)}});
        }
    }

    void check_own_variant(const Rules& ours, const Variant& variant) {
        Rules named = with_limit_of(ours, variant.rules);
        for (const Rule& rule : rule_table()) {
            if (overrides_name(rule, ours)) rule.set(named, rule.get(ours));
        }
        Rules limited = named;
        if (!named.endgame_limit) limited.endgame_limit = ours.endgame_limit;
        if (differences_in_play(limited, ours).empty()) return;
        check_same(ours, named,
                   fmt::format("{} (the variant {})", variant.title, variant.rules.name));
    }

    std::vector<Tag> tags_;  ///< With Sanmill's options.
    SanmillOptions options_;
    std::string rules_tag_;
    bool by_sanmill_ = false;
    std::optional<ByColor> handicap_;  ///< The unequal hands of a start on the empty board.
    std::optional<Rules> nearer_;      ///< Rules that avoid the last conflict, if we have such.
};

}  // namespace

void state_rules(Record& record, const Rules& rules) {
    const auto is_written = [&](const Rule& rule) { return rule.is_written(rules); };
    record.set_tag("Variant", title_of(rules));
    record.set_tag("Rules", rule_words(rules, /*with_board=*/true, is_written));
}

bool states_variant(const Tag& tag) {
    const std::string name = letters_and_digits(tag.name);
    if (name == "variant") return true;
    if (!is_one_of(name, {"rules", "ruleset", "gametype", "game"})) return false;
    if (sanmill_variant(tag.value)) return true;
    const std::optional<Variant> variant = find_variant(tag.value);
    // "Game: three" may be the third of a match.
    return variant && (name != "game" || letters_and_digits(tag.value) != variant->rules.name);
}

bool check_stated_rules(const Rules& rules, const std::vector<Tag>& options, ReadGame& game) {
    StatedRules stated(game, options);
    std::optional<InputError> conflict = stated.conflict_with(rules);
    if (conflict || (stated.takes_several && rules.captures == Captures::one)) {
        game.stated_rules = stated.fitting(rules);
        if (conflict) game.fault = std::move(conflict);
        game.record = {};
        return false;
    }
    const Position& start = game.record.start.position;
    if (!game.fault && stated.has_sanmills_flying && rules.flying && rules.slide_while_placing &&
        rules.fly_while_placing && start.mover.in_hand + start.opponent.in_hand > 0) {
        const auto exact = std::make_shared<Rules>(rules);
        exact->fly_while_placing = false;
        game.stated_rules = exact;
    }
    return true;
}

}  // namespace moulin
