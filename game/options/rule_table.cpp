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

using Settings = std::vector<RuleSetting>;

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
    using enum RuleSetting::Type;
    using Text = std::string;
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
            .phrase =
                [](const Rules& r) {
                    if (handicap(r) == 0) return fmt::format("{} stones a side", r.stones.white);
                    return fmt::format("{} stones for White and {} for Black", r.stones.white,
                                       r.stones.black);
                },
            .sanmill =
                [](const Rules& r) {
                    const RuleValue count =
                        handicap(r) == 0 ? RuleValue(r.stones.white) : std::nullopt;
                    return Settings{{"PiecesCount", spin, count}};
                },
        },
        {
            .key = "flying",
            .title = "flying",
            .label = "RULE",
            .help = "Whether a side with few stones flies",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::flying>,
            .set = set_field<&Rules::flying>,
            .phrase = [](const Rules& r) { return Text(r.flying ? "flying" : "no flying"); },
            .sanmill =
                [](const Rules& r) {
                    return Settings{{"MayFly", check, r.flying}};
                },
        },
        {
            .key = "slide_while_placing",
            .title = "sliding while placing",
            .label = "RULE",
            .help = "Whether a side may slide while it has stones in hand",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::slide_while_placing>,
            .set = set_field<&Rules::slide_while_placing>,
            .phrase =
                [](const Rules& r) {
                    return Text(r.slide_while_placing ? "sliding while placing" : "");
                },
            .sanmill =
                [](const Rules& r) {
                    return Settings{{"MayMoveInPlacingPhase", check, r.slide_while_placing}};
                },
        },
        {
            .key = "first_mill_wins",
            .title = "first mill wins",
            .label = "RULE",
            .help = "Whether the first mill wins the game",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::first_mill_wins>,
            .set = set_field<&Rules::first_mill_wins>,
            .phrase =
                [](const Rules& r) { return Text(r.first_mill_wins ? "the first mill wins" : ""); },
            .sanmill =
                [](const Rules& r) {
                    const int least = r.first_mill_wins ? r.stones.white : min_stones;
                    return Settings{{"PiecesAtLeastCount", spin, least}};
                },
        },
        {
            .key = "mill_capture",
            .title = "capture from a mill",
            .label = "RULE",
            .help = "When a stone in a mill may be taken",
            .kind = choice,
            .words = {"last-resort", "never", "always"},
            .get = get_field<&Rules::mill_capture>,
            .set = set_field<&Rules::mill_capture>,
            .phrase =
                [](const Rules& r) {
                    if (r.mill_capture == MillCapture::last_resort) return Text();
                    return fmt::format("stones in mills are {} safe",
                                       r.mill_capture == MillCapture::never ? "always" : "never");
                },
            .sanmill =
                [](const Rules& r) {
                    RuleValue always = r.mill_capture == MillCapture::always;
                    if (r.mill_capture == MillCapture::never) always.reset();
                    return Settings{{"MayRemoveFromMillsAlways", check, always}};
                },
        },
        {
            .key = "full_board",
            .title = "full board",
            .label = "RULE",
            .help = "A full board, for the side to move",
            .kind = choice,
            .words = {"loss", "draw"},
            .get = get_field<&Rules::full_board>,
            .set = set_field<&Rules::full_board>,
            .phrase =
                [](const Rules& r) {
                    const bool lost = r.full_board == FullBoard::loss;
                    if (lost && spare_points(r) > 0) return Text();
                    return Text(lost ? "a full board loses" : "a full board is a draw");
                },
            .sanmill =
                [](const Rules& r) {
                    constexpr int white_loses = 0;
                    constexpr int draws = 4;
                    const int action = r.full_board == FullBoard::draw ? draws : white_loses;
                    return Settings{
                        {"BoardFullAction", spin, action, any_value_if(spare_points(r) > 0)}};
                },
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
            .phrase =
                [](const Rules& r) {
                    if (!r.move_limit) return Text("no move limit");
                    return "a move limit of " + counted(*r.move_limit, "ply", "plies");
                },
            .sanmill =
                [](const Rules& r) {
                    return Settings{{"NMoveRule", spin, r.move_limit.value_or(0)}};
                },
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
            .phrase = [](const Rules&) { return Text(); },
            .sanmill = [](const Rules&) { return Settings(); },
            .affects_play = false,
        },
        {
            .key = "captures",
            .title = "captures",
            .label = "RULE",
            .help = "What a move takes that closes several mills",
            .kind = choice,
            .words = {"one", "each-mill"},
            .get = get_field<&Rules::captures>,
            .set = set_field<&Rules::captures>,
            .phrase =
                [](const Rules& r) {
                    return Text(r.captures == Captures::one ? "" : "a capture for each mill");
                },
            .sanmill =
                [](const Rules& r) {
                    return Settings{{"MayRemoveMultiple", check, r.captures != Captures::one}};
                },
            .added = Rule::Addition{optional_keys_version, 0},
        },
        {
            .key = "shuttle",
            .title = "shuttles",
            .label = "RULE",
            .help = "Whether a stone may go straight back between two mills",
            .kind = choice,
            .words = {"allowed", "banned"},
            .get = get_field<&Rules::shuttle>,
            .set = set_field<&Rules::shuttle>,
            .phrase =
                [](const Rules& r) {
                    return Text(r.shuttle == Shuttle::banned ? "shuttles banned" : "");
                },
            .sanmill =
                [](const Rules& r) {
                    const bool banned = r.shuttle == Shuttle::banned;
                    return Settings{{"RestrictRepeatedMillsFormation", check, banned}};
                },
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
            .phrase =
                [](const Rules& r) {
                    if (!r.endgame_limit) return Text();
                    return "an endgame limit of " + counted(*r.endgame_limit, "ply", "plies");
                },
            .sanmill =
                [](const Rules& r) {
                    const int plies = r.move_limit.value_or(0);
                    if (r.endgame_limit && (plies == 0 || *r.endgame_limit < plies)) {
                        return Settings{{"EndgameNMoveRule", spin, r.endgame_limit}};
                    }
                    const auto is_never_met = [plies](int endgame) {
                        return endgame == 0 || (plies > 0 && endgame > plies);
                    };
                    return Settings{{"EndgameNMoveRule", spin, plies, is_never_met}};
                },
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
            .phrase =
                [](const Rules& r) {
                    if (r.fly_at == min_stones) return Text();
                    return fmt::format("flying begins at {} stones", r.fly_at);
                },
            .sanmill =
                [](const Rules& r) {
                    return Settings{{"FlyPieceCount", spin, r.fly_at, any_value_if(!r.flying)}};
                },
            .added = Rule::Addition{optional_keys_version, min_stones},
        },
        {
            .key = "fly_while_placing",
            .title = "flying while placing",
            .label = "RULE",
            .help = "Whether a side that may slide with stones in hand may fly too",
            .kind = on_off,
            .words = {"off", "on"},
            .get = get_field<&Rules::fly_while_placing>,
            .set = set_field<&Rules::fly_while_placing>,
            .phrase =
                [](const Rules& r) {
                    return Text(r.fly_while_placing ? "" : "flying only with an empty hand");
                },
            .sanmill = [](const Rules&) { return Settings(); },
            .added = Rule::Addition{optional_keys_version, 1},
        },
    };
}

}  // namespace

RuleTable rule_table() {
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
    const RuleTable table = rule_table();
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
