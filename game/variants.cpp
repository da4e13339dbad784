#include "game/variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/error.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

/// The "points" and "lines" of a board file.
struct Drawing {
    std::string_view points;
    std::string_view lines;
    std::string_view more_lines{};
};

constexpr Drawing grid{"a3 b3 c3 a2 b2 c2 a1 b1 c1",
                       R"("a3-b3-c3", "a2-b2-c2", "a1-b1-c1", "a3-a2-a1", "b3-b2-b1", "c3-c2-c1",
                          "a3-b2-c1", "c3-b2-a1")"};

constexpr std::string_view two_squares =
    R"("a5-c5-e5", "e5-e3-e1", "a1-c1-e1", "a5-a3-a1",
       "b4-c4-d4", "d4-d3-d2", "b2-c2-d2", "b4-b3-b2")";
constexpr Drawing sixteen{"a5 c5 e5 b4 c4 d4 a3 b3 d3 e3 b2 c2 d2 a1 c1 e1", two_squares,
                          R"(, "c5-c4", "e3-d3", "c1-c2", "a3-b3")"};
constexpr Drawing seventeen{
    "a5 c5 e5 b4 c4 d4 a3 b3 c3 d3 e3 b2 c2 d2 a1 c1 e1", two_squares,
    R"(, "c5-c4-c3", "e3-d3-c3", "c1-c2-c3", "a3-b3-c3", "c4-c3-c2", "b3-c3-d3")"};

constexpr Drawing standard{
    "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1",
    R"("a7-d7-g7", "g7-g4-g1", "a1-d1-g1", "a7-a4-a1",
       "b6-d6-f6", "f6-f4-f2", "b2-d2-f2", "b6-b4-b2",
       "c5-d5-e5", "e5-e4-e3", "c3-d3-e3", "c5-c4-c3",
       "d7-d6-d5", "e4-f4-g4", "d3-d2-d1", "a4-b4-c4")"};
constexpr Drawing diagonal{standard.points, standard.lines,
                           R"(, "a7-b6-c5", "g7-f6-e5", "a1-b2-c3", "g1-f2-e3")"};

struct Entry {
    std::string_view name;
    std::string title;
    std::vector<std::string> other_names;
    Drawing drawing;
    std::string_view settings;

    [[nodiscard]] Rules rules() const {
        return parse_rules(fmt::format(R"({{"name": "{}", "points": "{}", "lines": [{}{}], {}}})",
                                       name, drawing.points, drawing.lines, drawing.more_lines,
                                       settings));
    }
};

std::vector<Entry> entries() {
    return {
        {"three",
         "Three Men's Morris",
         {"tapatan"},
         grid,
         R"("stones": 3, "flying": false, "first_mill_wins": true)"},
        {"four",
         "Four Men's Morris",
         {"achi"},
         grid,
         R"("stones": 4, "flying": false, "first_mill_wins": true)"},
        {"five", "Five Men's Morris", {}, sixteen, R"("stones": 5, "flying": false)"},
        {"six", "Six Men's Morris", {}, sixteen, R"("stones": 6, "flying": false)"},
        {"seven", "Seven Men's Morris", {}, seventeen, R"("stones": 7, "flying": false)"},
        {"nine", "Nine Men's Morris", {"moulin", "mill", "muehle"}, standard, R"("stones": 9)"},
        {"ten", "Ten Men's Morris", {}, standard, R"("stones": 10)"},
        {"eleven", "Eleven Men's Morris", {}, diagonal, R"("stones": 11)"},
        {"twelve",
         "Twelve Men's Morris",
         {"morabaraba"},
         diagonal,
         R"("stones": 12, "full_board": "draw")"},
        {"morabaraba-gar",
         "Morabaraba (Generally Accepted Rules)",
         {},
         diagonal,
         R"("stones": 12, "full_board": "draw", "shuttle": "banned", "endgame_limit": 20)"},
        {"lasker", "Lasker Morris", {}, standard, R"("stones": 10, "slide_while_placing": true)"},
    };
}

}  // namespace

std::vector<Variant> variants() {
    std::vector<Variant> all;
    for (const Entry& entry : entries()) {
        all.push_back({entry.title, entry.other_names, entry.rules()});
    }
    return all;
}

std::optional<Variant> find_variant(std::string_view name) {
    const auto is_wanted = [wanted = letters_and_digits(name)](std::string_view ours) {
        return letters_and_digits(ours) == wanted;
    };
    for (const Entry& entry : entries()) {
        if (is_wanted(entry.name) || is_wanted(entry.title) ||
            std::ranges::any_of(entry.other_names, is_wanted)) {
            return Variant{entry.title, entry.other_names, entry.rules()};
        }
    }
    return std::nullopt;
}

Rules variant_rules(std::string_view name) {
    if (auto variant = find_variant(name)) return std::move(variant->rules);
    std::vector<std::string_view> names;
    for (const Entry& entry : entries()) names.push_back(entry.name);
    throw InputError(fmt::format("there is no variant {}; choose from {}", in_quotes(name),
                                 fmt::join(names, ", ")));
}

}  // namespace moulin
