#include <string>
#include <utility>
#include <vector>

#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

std::string sanmill_game(const std::string& variant) {
    return "[Site \"Sanmill\"]\n[Variant \"" + variant + "\"]\n\n1. d6 f4 *";
}

TEST_CASE("our record is refused under any other rule, which the error names", "[records]") {
    // With sliding while placing, every rule comes into play.
    const Rules twelve = changed(variant_rules("twelve"), "slide_while_placing=on");
    for (const Rule& rule : rule_table()) {
        if (!rule.affects_play) continue;
        Rules house = twelve;
        const int value = rule.get(twelve).value_or(20);
        rule.set(house, value > rule.least ? value - 1 : value + 1);
        const std::string text = to_string(house.board, record_of(after_moves(house, "d6")));
        INFO(text);
        CHECK(fault_of(text, house) == "(accepted)");
        const ReadGame game = first_game(text, twelve);
        CHECK_THAT(game.fault.value().what(), ContainsSubstring(std::string(rule.title)));
        CHECK(rules_stated_by(game) == house);
        CHECK(game.record.moves.empty());
    }
}

TEST_CASE("our record states a board of the user's own", "[records]") {
    const auto rules_with = [](const std::string& line) {
        return parse_rules(
            R"({"points": "a1 b1 c1 a2 b2 c2", "stones": 3, "lines": ["a1-b1-c1", "a2-b2-c2", ")" +
            line + "\"]}");
    };
    const Rules own = rules_with("a1-a2");
    const std::string text = to_string(own.board, record_of(Game(own)));
    CHECK(fault_of(text, own) == "(accepted)");
    CHECK_THAT(fault_of(text, rules_with("b1-b2")), ContainsSubstring("another board"));
}

TEST_CASE("a game that states other rules is refused", "[records]") {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {sanmill_game("Russian Mill"), "mills that capture only once"},
             {sanmill_game("Cheng San Qi"), "captures while placing"},
             {sanmill_game("El Filja"), "PiecesCount is 12"},
             {sanmill_game("Lasker Morris"), "stones 10, not 9"},
             {sanmill_game("Future Mill"), "'Future Mill', whose rules are not known"},
             {"NMoveRule = 30\n1. d6", "move limit (NMoveRule is 30, not 100)"},
             {"1. d6 f4\nMayFly=false", "flying"},
             {"setoption name MayRemoveMultiple value true\nposition startpos moves d6",
              "captures (MayRemoveMultiple is true"},
             {"IsLoseButNotChangeSideWhenNoWay = false\nd6", "blocked side"},
             {"[MoveLimit \"50\"]\nd6", "move limit 50, not 100"},
             {"[Flying \"off\"]\nd6", "flying off, not on"},
             {"Variant: Dooz\nd6", "Dooz"},
             {"Rules: Russian Mill\nd6", "only once"},
             {"Game: Lasker Morris\nd6", "stones 10, not 9"},
             {"[Rules \"Lasker\"]\nd6", "stones 10, not 9"},
             {"[GameType \"Ten Men's Morris\"]\nd6", "stones 10, not 9"},
             {"[Variant Lasker]\nd6", "stones 10, not 9"},
             {"[Variant 'Lasker']\nd6", "stones 10, not 9"},
             {R"({"may_fly": false, "moves": ["d6"]})", "flying"},
             {R"({"ruleSet": "lasker", "moves": ["d6"]})", "stones 10, not 9"},
             {R"({"rules": {"piecesCount": 10}, "games": [{"moves": ["d6"]}]})",
              "PiecesCount is 10"},
             {"[Rules \"stones=9 castling=on\"]\nd6",
              "'castling=on', which this version does not know"},
             {"[FEN \"junk\"]\n[Variant \"Nerenchi\"]\nd6", "who slides first"},
             {"1. 1 4 2. 2 5 3. 15 9 4. 24 23 5. 3x9x23",
              "move 5 of White: x23 is a second capture"},
         }) {
        INFO(text);
        CHECK_THAT(fault_of(text), ContainsSubstring(cause));
        CHECK(first_game(text).record.moves.empty());
    }
    CHECK_FALSE(first_game("[Stones \"11\"]\nPiecesCount = 10\nd6").stated_rules);
    CHECK(games_in("d6 f4\nMayFly = false\na7 g1").at(0) == "d6 f4");
}

TEST_CASE("Sanmill's games of twelve stones are not ours", "[records]") {
    const Rules ours = variant_rules("twelve");
    Rules sanmills = ours;
    sanmills.full_board = FullBoard::loss;
    const std::string twelve = sanmill_game("Twelve Men's Morris");
    CHECK_THAT(fault_of(twelve, ours), ContainsSubstring("full board"));
    CHECK(rules_stated_by(first_game(twelve, ours)) == sanmills);
    CHECK(fault_of(twelve, sanmills) == "(accepted)");
    CHECK_THAT(fault_of("[Variant \"Morabaraba\"]\nd6", ours), ContainsSubstring("shuttles"));
}

TEST_CASE("a record that contradicts no rule is read", "[records]") {
    Rules unlimited = nine();
    unlimited.move_limit.reset();
    // The first release named the variant whatever the move limit, and else wrote Custom.
    for (const Variant& variant : variants()) {
        CHECK(fault_of("[Variant \"" + variant.title + "\"]\n[Result \"*\"]\n\n*", variant.rules) ==
              "(accepted)");
    }
    CHECK(fault_of(sanmill_game("Nine Men's Morris"), unlimited) == "(accepted)");
    CHECK(fault_of(R"({"mayFly": false, "games": [{"mayFly": true, "moves": ["d6"]}]})") ==
          "(accepted)");
    for (const char* head :
         {"[Variant \"Custom\"]", "[Rules \"as usual\"]", "BoardFullAction = 4", "SkillLevel = 9",
          "[GameType \"70,0\"]", "Game: three", "[Stones \"9\"]"}) {
        INFO(head);
        CHECK(fault_of(std::string(head) + "\nd6") == "(accepted)");
    }
}

}  // namespace
}  // namespace moulin::test
