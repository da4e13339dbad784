#include "game/variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

/// From lines such as "a1-b1-c1 a1-a2", in which each point has a name of two characters.
Board board_of(std::string_view text) {
    std::set<std::string> points;
    std::vector<std::vector<std::string>> lines;
    for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
        std::vector<std::string>& line = lines.emplace_back();
        for (std::size_t at = 0; at < word.size(); at += 3) line.emplace_back(word.substr(at, 2));
        points.insert(line.begin(), line.end());
    }
    return {{points.begin(), points.end()}, lines};
}

std::vector<Variant> list_variants() {
    const std::string two_squares =
        "a5-c5-e5 e5-e3-e1 a1-c1-e1 a5-a3-a1 b4-c4-d4 d4-d3-d2 b2-c2-d2 b4-b3-b2 ";
    const std::string three_squares =
        "a7-d7-g7 g7-g4-g1 a1-d1-g1 a7-a4-a1 b6-d6-f6 f6-f4-f2 b2-d2-f2 b6-b4-b2 "
        "c5-d5-e5 e5-e4-e3 c3-d3-e3 c5-c4-c3 d7-d6-d5 e4-f4-g4 d3-d2-d1 a4-b4-c4 ";
    const Board grid =
        board_of("a3-b3-c3 a2-b2-c2 a1-b1-c1 a3-a2-a1 b3-b2-b1 c3-c2-c1 a3-b2-c1 c3-b2-a1");
    const Board sixteen = board_of(two_squares + "c5-c4 e3-d3 c1-c2 a3-b3");
    const Board seventeen = board_of(two_squares + "c5-c4-c3-c2-c1 a3-b3-c3-d3-e3");
    const Board standard = board_of(three_squares);
    const Board diagonal = board_of(three_squares + "a7-b6-c5 g7-f6-e5 a1-b2-c3 g1-f2-e3");
    const Board sesotho = board_of(three_squares + "d5-d4-d3 c4-d4-e4 a7-b6 g7-f6 a1-b2 g1-f2");

    std::vector<Variant> all{
        {"Three Men's Morris", {"tapatan"}, {"three", grid, {3, 3}}},
        {"Four Men's Morris", {"achi"}, {"four", grid, {4, 4}}},
        {"Five Men's Morris", {}, {"five", sixteen, {5, 5}}},
        {"Six Men's Morris", {}, {"six", sixteen, {6, 6}}},
        {"Seven Men's Morris", {}, {"seven", seventeen, {7, 7}}},
        {"Nine Men's Morris", {"moulin", "mill", "muehle"}, {"nine", standard, {9, 9}}},
        {"Ten Men's Morris", {}, {"ten", standard, {10, 10}}},
        {"Eleven Men's Morris", {}, {"eleven", diagonal, {11, 11}}},
        {"Twelve Men's Morris", {"morabaraba"}, {"twelve", diagonal, {12, 12}}},
        {"Morabaraba (Generally Accepted Rules)", {}, {"morabaraba-gar", diagonal, {12, 12}}},
        {"Sesotho Morabaraba", {}, {"sesotho", sesotho, {12, 12}}},
        {"Lasker Morris", {}, {"lasker", standard, {10, 10}}},
    };
    const auto rules_of = [&](std::string_view name) -> Rules& {
        return std::ranges::find(all, name, [](Variant& each) { return each.rules.name; })->rules;
    };
    for (const char* name : {"three", "four"}) rules_of(name).first_mill_wins = true;
    for (const char* name : {"three", "four", "five", "six", "seven"})
        rules_of(name).flying = false;
    for (const char* name : {"twelve", "morabaraba-gar"})
        rules_of(name).full_board = FullBoard::draw;
    rules_of("morabaraba-gar").shuttle = Shuttle::banned;
    rules_of("morabaraba-gar").endgame_limit = 20;
    rules_of("lasker").slide_while_placing = true;
    return all;
}

}  // namespace

const std::vector<Variant>& variants() {
    static const std::vector<Variant> all = list_variants();
    return all;
}

std::optional<Variant> find_variant(std::string_view name) {
    const auto is_wanted = [wanted = letters_and_digits(name)](std::string_view ours) {
        return letters_and_digits(ours) == wanted;
    };
    for (const Variant& variant : variants()) {
        if (is_wanted(variant.rules.name) || is_wanted(variant.title) ||
            std::ranges::any_of(variant.other_names, is_wanted)) {
            return variant;
        }
    }
    return std::nullopt;
}

Rules variant_rules(std::string_view name) {
    if (auto variant = find_variant(name)) return std::move(variant->rules);
    std::vector<std::string_view> names;
    for (const Variant& variant : variants()) names.push_back(variant.rules.name);
    throw InputError(fmt::format("there is no variant {}; choose from {}", in_quotes(name),
                                 fmt::join(names, ", ")));
}

}  // namespace moulin
