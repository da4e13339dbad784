#include "indexing/impossible_counts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "game/notation.hpp"
#include "game/variants.hpp"
#include "tests/support/catch.hpp"

namespace moulin {
namespace {

TEST_CASE("counts that cannot arise name their cause and the nearest cure", "[counts]") {
    using Text = std::string;
    const auto [board, rest, code, cause, cure] = GENERATE(table<Text, Text, Text, Text, Text>({
        {"W", "w 8 9", "wrong_turn", "it must be Black's move", "b 8 9"},
        {"W", "b 9 9", "too_many_stones", "White has 10 stones, 9 of them in hand; the most is 9",
         "b 8 9"},
        {"WWWWWWWWWWBBB", "w 0 0", "too_many_stones", "White has 10 stones; the most is 9", ""},
        {"", "w 0 0", "too_few_stones", "White has 0 stones; the least is 3", "w 9 9"},
        {"WWWBBB", "w 2 6", "uneven_hands", "White has 2 in hand and Black 6", "b 2 3"},
        // Two stones each have been placed, which cannot have made a mill.
        {"WWB", "w 7 7", "too_many_captures", "Black is 1 stone short", "b 7 8"},
    }));
    CAPTURE(board, rest);
    const Rules rules = variant_rules("nine");
    const SectorGraph graph(rules);
    const Text points = board + Text(24 - board.size(), '.') + ' ';
    const Position position = parse_position(rules, points + rest);

    CHECK_THROWS_WITH(graph.check(position), ContainsSubstring(cause));
    CHECK(impossible_counts(graph, position).code() == code);
    const Text offer = "; the nearest position that can is ";
    const Text text = impossible_counts(graph, position).what();
    CHECK(text.substr(std::min(text.find(offer), text.size())) ==
          (cure.empty()
               ? ""
               : offer + '"' + to_string(rules.board, parse_position(rules, points + cure)) + '"'));
}

Rules with_stones(int white, int black) {
    Rules rules = variant_rules("six");
    rules.stones = {white, black};
    return rules;
}

/// White's stones from the first point on, so that three make a mill, and Black's from the last.
Position with_counts(const Rules& rules, Color to_move, int white, int black, int white_hand,
                     int black_hand) {
    Position position{{}, {}, to_move};
    const int points = rules.board.size();
    position.side(Color::white) = {PointSet((1U << white) - 1), white_hand};
    position.side(Color::black) = {PointSet(((1U << black) - 1) << (points - black)), black_hand};
    return position;
}

/// Holds what an error says against the counts themselves.
bool is_true(const SectorGraph& graph, const Diagram& diagram, const InputError& error) {
    const Position& position = diagram.position;
    const auto number = [&](const char* name) { return std::stoi(error.arguments().at(name)); };
    const auto named = [&] {
        return error.arguments().at("color") == "white" ? Color::white : Color::black;
    };
    const std::set<int> shares{graph.rules().stones.white, graph.rules().stones.black};
    const std::string code = error.code();
    if (code == "too_many_stones") {
        return number("count") == position.side(named()).total() &&
               number("count") > number("most") && shares.contains(number("most"));
    }
    if (code == "too_few_stones") {
        return number("count") == position.side(named()).total() && number("count") < 3;
    }
    if (code == "wrong_turn") {
        return diagram.owed == 0 && named() != position.to_move &&
               !why_impossible(graph, {with_other_to_move(position)});
    }
    if (code == "uneven_hands") {
        const int white = number("white_placed");
        const int black = number("black_placed");
        // Only a side whose hand is empty can have fallen behind.
        const int behind = number(white < black ? "white" : "black");
        return number("white") == position.side(Color::white).in_hand &&
               std::set{white + number("white"), black + number("black")} == shares &&
               std::abs(white - black) > 1 && behind > 0;
    }
    if (code == "too_many_captures") {
        return number("count") > 0 &&
               shares.contains(position.side(named()).total() + number("count"));
    }
    if (code == "owes_without_mill") return position.mover.stones.size() < 3;
    if (code == "owes_after_end") return position.opponent.total() < 3;
    return code == "owes_out_of_turn" && diagram.owed > 0 && named() == position.to_move;
}

TEST_CASE("every set of counts gets a true reason, and cures that can arise", "[counts]") {
    const auto [white_share, black_share, owed] =
        GENERATE(table<int, int, int>({{5, 5, 0}, {6, 4, 0}, {3, 5, 0}, {4, 4, 1}, {4, 3, 1}}));
    const Rules rules = with_stones(white_share, black_share);
    const SectorGraph graph(rules);
    const int most = std::max(white_share, black_share);
    const int range = most + 2;
    for (int index = 0; index < 2 * range * range * range * range; ++index) {
        int rest = index;
        const auto digit = [&](int base) { return std::exchange(rest, rest / base) % base; };
        const Color to_move = digit(2) == 0 ? Color::white : Color::black;
        const std::array counts{digit(range), digit(range), digit(range), digit(range)};
        const auto [white, black, white_hand, black_hand] = counts;
        const Diagram diagram{with_counts(rules, to_move, white, black, white_hand, black_hand),
                              owed};
        const std::optional<InputError> error = why_impossible(graph, diagram);
        if (!error) continue;

        const std::vector<Diagram> cures = cures_for(graph, diagram);
        const bool fit = std::max(white, black) <= most &&
                         std::min(white, black) <= std::min(white_share, black_share);
        const auto is_cure = [&](const Diagram& cure) {
            return !why_impossible(graph, cure) &&
                   cure.position.occupied() == diagram.position.occupied();
        };
        const bool curable = fit && std::min(white, black) >= 3;
        if (is_true(graph, diagram, *error) && std::ranges::all_of(cures, is_cure) &&
            (cures.empty() ? !curable : fit)) {
            continue;
        }
        FAIL(to_string(rules.board, diagram.position)
             << ", owing " << owed << ": " << error->what());
    }
    SUCCEED();
}

TEST_CASE("the likeliest cure comes first", "[counts]") {
    using Text = std::string;
    const auto [stones, given, owed, code, cures] =
        GENERATE(table<std::pair<int, int>, Text, int, Text, std::vector<Text>>({
            // White has placed two stones and Black none, though the hands are equal.
            {{6, 4}, "WW./.../..../.../... w 4 4", 0, "uneven_hands", {}},
            // An endgame, put on the board while the hands were full.
            {{6, 6}, "WW./WW./W.../.../BBB w 1 3", 0, "uneven_hands", {"w 0 0 0", "b 1 2 0"}},
            {{6, 6}, "WW./WW./..../.../BBB w 2 3", 0, "wrong_turn", {"b 2 3 0", "w 0 0 0"}},
            // Black cannot have lost a stone before White's first mill. The cure keeps the capture.
            {{6, 6}, "WWW/.../..../.../.BB w 3 3", 1, "owes_out_of_turn", {"w 3 4 0 x"}},
            {{6, 6}, "WW./.../..../.../.BB w 4 4", 1, "owes_without_mill", {"w 4 4 0"}},
        }));
    CAPTURE(given);
    const Rules rules = with_stones(stones.first, stones.second);
    const SectorGraph graph(rules);
    const Diagram diagram{parse_position(rules, given), owed};
    CHECK(why_impossible(graph, diagram).value().code() == code);
    std::vector<Text> found;
    for (const Diagram& cure : cures_for(graph, diagram)) {
        const Text text = to_string(rules.board, cure.position);
        found.push_back(text.substr(text.find(' ') + 1) + (cure.owed > 0 ? " x" : ""));
    }
    CHECK(found == cures);
}

}  // namespace
}  // namespace moulin
