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

template <auto field>
RuleValue get_field(const Rules& rules) {
    if constexpr (std::is_enum_v<std::remove_cvref_t<decltype(rules.*field)>>) {
        return static_cast<int>(rules.*field);
    } else {
        return rules.*field;
    }
}

template <auto field>
void set_field(Rules& rules, RuleValue value) {
    using Field = std::remove_cvref_t<decltype(rules.*field)>;
    if constexpr (std::is_same_v<Field, RuleValue>) {
        rules.*field = value;
    } else {
        rules.*field = static_cast<Field>(value.value());
    }
}

/// Stops compiling when `Rules` gains a field: give that field a row below, then name it here.
[[maybe_unused]] void every_field_has_a_row(const Rules& rules) {
    [[maybe_unused]] const auto& [name, board, stones, flying, slide_while_placing, first_mill_wins,
                                  mill_capture, full_board, move_limit, metric, captures, shuttle,
                                  endgame_limit, fly_at, fly_while_placing] = rules;
}

RuleValue get_stones(const Rules& rules) {
    return ByColor{rules.stones.white, rules.stones.black}.value();
}

void set_stones(Rules& rules, RuleValue value) {
    const auto [white, black] = ByColor::of(value.value());
    rules.stones = {white, black};
}

std::vector<Rule> list_rules() {
    using enum Rule::Kind;
    return {
        {
            .key = "stones",
            .title = "stones",
            .label = "N|W:B",
            .help = "Stones a side, or White's and Black's",
            .kind = by_color,
            .least = min_stones,
            .most = max_stones,
            .unit = "stones a side",
            .get = get_stones,
            .set = set_stones,
        },
        {
            .key = "flying",
            .title = "flying",
            .help = "Whether a side with few stones flies",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::flying>,
            .set = set_field<&Rules::flying>,
            .phrases = {"no flying", "flying"},
        },
        {
            .key = "slide_while_placing",
            .title = "sliding while placing",
            .help = "Whether a side may slide while it has stones in hand",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::slide_while_placing>,
            .set = set_field<&Rules::slide_while_placing>,
            .phrases = {"", "sliding while placing"},
        },
        {
            .key = "first_mill_wins",
            .title = "first mill wins",
            .help = "Whether the first mill wins the game",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::first_mill_wins>,
            .set = set_field<&Rules::first_mill_wins>,
            .phrases = {"", "the first mill wins"},
        },
        {
            .key = "mill_capture",
            .title = "capture from a mill",
            .help = "When a stone in a mill may be taken",
            .kind = choice,
            .words = {"last-resort", "never", "always"},
            .get = get_field<&Rules::mill_capture>,
            .set = set_field<&Rules::mill_capture>,
            .phrases = {"", "stones in mills are always safe", "stones in mills are never safe"},
        },
        {
            .key = "full_board",
            .title = "full board",
            .help = "A full board, for the side to move",
            .kind = choice,
            .words = {"loss", "draw"},
            .get = get_field<&Rules::full_board>,
            .set = set_field<&Rules::full_board>,
            .phrases = {"a full board loses", "a full board is a draw"},
        },
        {
            .key = "move_limit",
            .title = "move limit",
            .label = "PLIES|none",
            .help = "Quiet plies to a draw (default: 100)",
            .kind = limit,
            .least = 1,
            .most = max_move_limit,
            .unit = "plies as the move limit",
            .get = get_field<&Rules::move_limit>,
            .set = set_field<&Rules::move_limit>,
            .phrases = {"no move limit", "a move limit of "},
        },
        {
            .key = "distance",
            .title = "distance to",
            .label = "TO",
            .help = "What distances count to (default: capture)",
            .kind = choice,
            .words = {"capture", "end"},
            .get = get_field<&Rules::metric>,
            .set = set_field<&Rules::metric>,
            .phrases = {"", ""},
            .affects_play = false,
        },
        {
            .key = "captures",
            .title = "captures",
            .help = "What a move takes that closes several mills",
            .kind = choice,
            .words = {"one", "each-mill"},
            .get = get_field<&Rules::captures>,
            .set = set_field<&Rules::captures>,
            .phrases = {"", "a capture for each mill"},
            .added = Rule::Addition{optional_keys_version, 0},
        },
        {
            .key = "shuttle",
            .title = "shuttles",
            .help = "Whether a stone may go straight back between two mills",
            .kind = choice,
            .words = {"allowed", "banned"},
            .get = get_field<&Rules::shuttle>,
            .set = set_field<&Rules::shuttle>,
            .phrases = {"", "shuttles banned"},
            .added = Rule::Addition{optional_keys_version, 0},
        },
        {
            .key = "endgame_limit",
            .title = "endgame limit",
            .label = "PLIES|none",
            .help = "The move limit once a side has three stones",
            .kind = limit,
            .least = 1,
            .most = max_move_limit,
            .unit = "plies as the endgame limit",
            .get = get_field<&Rules::endgame_limit>,
            .set = set_field<&Rules::endgame_limit>,
            .phrases = {"", "an endgame limit of "},
            .added = Rule::Addition{optional_keys_version, std::nullopt},
        },
        {
            .key = "fly_at",
            .title = "flying at",
            .label = "3|4",
            .help = "A side flies with so many stones or fewer",
            .kind = number,
            .least = min_stones,
            .most = min_stones + 1,
            .unit = "stones when flying begins",
            .get = get_field<&Rules::fly_at>,
            .set = set_field<&Rules::fly_at>,
            .phrases = {"", "flying begins at "},
            .added = Rule::Addition{optional_keys_version, min_stones},
        },
        {
            .key = "fly_while_placing",
            .title = "flying while placing",
            .help = "Whether a side that may slide with stones in hand may fly too",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::fly_while_placing>,
            .set = set_field<&Rules::fly_while_placing>,
            .phrases = {"flying only with an empty hand", ""},
            .added = Rule::Addition{optional_keys_version, 1},
        },
    };
}

}  // namespace

std::span<const Rule> rule_table() {
    static const std::vector<Rule> table = list_rules();
    return table;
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

}  // namespace moulin
