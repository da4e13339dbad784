// A random game, in any dialect and with noise added, reads as the same game or gives a report.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

/// A way to write a game, in lines that this test makes without the writer under test.
struct Layout {
    const char* head;
    /// Of a line for a pair of plies: {0} is its number, {1} White's ply and {2} Black's.
    const char* pair;
    const char* foot = "";
    bool states_turns = true;  ///< Its numbers show when a line is missing.
    bool in_numbers = false;
};

const std::vector<Layout> layouts = {
    {"", "{0}. {1} {2}"},
    {"[White \"Ann\"]\n[Result \"*\"]\n", "{0}. {1} {{so}} {0}... {2}", "*"},
    {"[Site \"PlayOK\"]\n", "{0}. {1} {2}", "1-0", true, true},
    {"", "{1} {2}", "", false},
    {"", "{1} ; {2}", "", false},
    {"", "White: {1}\nBlack: {2}", "", false},
    {"", "{0}\t{1}\t{2}"},
    {"Move,White,Black", "{0},{1},{2}"},
    {"No;Black;White;Note", "{0};{2};{1};calm"},
    {"Move,Side,Notation", "{0},white,{1}\n{0},black,{2}"},
    {"{\"moves\": [", R"("{1}", "{2}",)", "\"\"]}", false},
    {"{\"moves\": [", R"({{"side": "w", "move": "{1}"}}, {{"side": "b", "move": "{2}"}},)",
     "\"resigns\"]}", false},
};

std::string spelt(const Move& move, bool in_numbers) {
    if (!in_numbers) return to_string(nine().board, move);
    std::string text = move.from ? fmt::format("{}-", number(*move.from) + 1) : "";
    text += std::to_string(number(move.to) + 1);
    move.for_each_victim([&](Point victim) { text += fmt::format("x{}", number(victim) + 1); });
    return text;
}

Texts lines_in(const Layout& layout, const std::vector<Move>& moves) {
    Texts lines;
    for (std::size_t ply = 0; ply < moves.size(); ply += 2) {
        lines.push_back(fmt::format(fmt::runtime(layout.pair), ply / 2 + 1,
                                    spelt(moves[ply], layout.in_numbers),
                                    spelt(moves[ply + 1], layout.in_numbers)));
    }
    return lines;
}

void add_noise(Texts& lines, const Layout& layout, bool is_first, std::mt19937& random) {
    const auto pick = [&](const Texts& texts) { return texts[random() % texts.size()]; };
    const std::string point = nine().board.name(static_cast<Point>(random() % 24));
    const std::string small = std::to_string(1 + random() % 24);
    const auto at = lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size());
    const auto insert = [&](const Texts& texts) {
        lines.insert(at + static_cast<std::ptrdiff_t>(random() % 2), pick(texts));
    };
    switch (random() % 6) {
        case 0: insert({"2024", "100", "1500 1620", layout.in_numbers ? "0" : small}); break;
        case 1:
            insert({"2024 10 12", "12.10.2024", "12/10/24", "2024-10-12", "3 May", "10:15"});
            break;
        case 2:
            insert({"Good start", "What now?", point + " is bad!", "Why not " + point, "",
                    "Or " + point + ", of course", "-----", "Ann thinks (too long"});
            break;
        case 3:
            insert({"White: Ann", "Black:", "Time: " + small, "Best: " + point, "#REF!"});
            break;
        case 4:
            // No reader can tell that a line is missing at the end, or among bare moves.
            if (layout.states_turns && is_first && at + 1 < lines.end()) lines.erase(at);
            break;
        default: {
            const std::string cell =
                pick({",", ";", "\t", " ", " | "}) +
                pick({"calm", "0:12", "#N/A", layout.in_numbers ? "75" : small});
            for (std::string& line : lines) line += cell;
        }
    }
}

TEST_CASE("a game with noise reads as the same game, or gives a report", "[records]") {
    std::mt19937 random(25);
    int same = 0;
    constexpr int rounds = 3000;
    for (int round = 0; round < rounds; ++round) {
        const Layout& layout = layouts[round % layouts.size()];
        std::vector<Move> moves = random_game(nine(), round, 4 + random() % 30).moves();
        moves.resize(moves.size() / 2 * 2);
        Texts lines = lines_in(layout, moves);
        const auto text = [&] {
            return fmt::format("{}\n{}\n{}", layout.head, fmt::join(lines, "\n"), layout.foot);
        };
        const Texts expected = {to_string(nine().board, moves)};
        if (round < 5 * std::ssize(layouts)) {
            INFO(text());
            REQUIRE(games_in(text()) == expected);
            REQUIRE(warnings_in(text()).empty());
        }
        add_noise(lines, layout, true, random);
        if (random() % 2 == 0) add_noise(lines, layout, false, random);
        const Texts games = games_in(text());
        same += games == expected ? 1 : 0;
        const auto is_error = [](const std::string& game) { return game.starts_with("game "); };
        INFO(text());
        CHECK((games == expected || games.empty() || std::ranges::any_of(games, is_error) ||
               !warnings_in(text()).empty()));
    }
    // A reader that refused everything would pass the check above.
    CHECK(same > rounds / 2);
}

}  // namespace
}  // namespace moulin::test
