#include <string>
#include <utility>
#include <vector>

#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

// White's fifth stone, on g7, closes two mills.
constexpr std::string_view opening = "1. a7 b6 2. d7 d6 3. g4 e5 4. g1 d1 5. ";

std::string opened(std::string_view rest) {
    return std::string(opening).append(rest);
}

std::string by_sanmill(const std::string& variant, std::string_view moves = "1. d6 f4 *") {
    return ("[Site \"Sanmill\"]\n[Variant \"" + variant + "\"]\n\n").append(moves);
}

/// The moves as `moulin` writes them, from the fifth on.
std::string rewritten(const std::string& text, const Rules& rules) {
    const Record record = first_record(text, rules);
    const std::string written = to_string(rules.board, record);
    CHECK(first_record(written, rules) == record);
    return std::string(trim(written.substr(written.find("5. ") + 3)));
}

TEST_CASE("two captures are read in each notation", "[records]") {
    const Rules rules = nine_with("captures=each-mill");
    for (const char* turn : {"g7xe5xd1", "G7XE5XD1", "g7 xe5 xd1", "g7xe5 xd1", "g7/xe5/xd1",
                             "g7×e5×d1", "Place to g7, take e5, take d1", "(3,2) -(1,2) -(3,5)",
                             "PLACE&TAKE;G7;E5 xd1", "Point 2 Point 8 Point 22", "g7\nxe5\nxd1"}) {
        INFO(turn);
        CHECK(rewritten(opened(turn) + " a1", rules) == "g7xe5xd1 a1 *");
    }
    CHECK(rewritten("1. 1 4 2. 2 5 3. 15 9 4. 24 23 5. 3x9x23 22", rules) == "g7xe5xd1 a1 *");
    const Record numbers =
        RecordReader(rules, bytes_of("0,3,1,4,14,8,23,22,2,8,22,21"), Notation::openspiel)
            .next()
            .value();
    CHECK(numbers.moves == first_record(opened("g7xe5xd1 a1"), rules).moves);
}

TEST_CASE("notes, variations and unfinished turns keep their captures", "[records]") {
    const Rules rules = nine_with("captures=each-mill");
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"g7xe5", "g7xe5 *"},
             {"g7! xe5 {one} xd1 {two}", "g7xe5xd1! {one two} *"},
             {"g7xe5xd1 (5. g7xb6xd6 a1) (5. g7xb6)", "g7xe5xd1 (5. g7xb6xd6 a1) (5. g7xb6) *"},
             {"g7xe5xd1 (xb6)", "g7xe5xd1 (5. g7xe5xb6) *"},
             {"g7xe5xd1 (xb6 xd6 a1)", "g7xe5xd1 (5. g7xb6xd6 a1) *"},
             {"g7 xe5 (xb6 xd6) xd1", "g7xe5xd1 (5. g7xb6xd6) *"}}) {
        CHECK(rewritten(opened(text), rules) == expected);
    }
    for (const char* moves : {"", "xe5", "xe5xd1 a1", "xe5 xd1 (xb6xd6) (xb6)"}) {
        INFO(moves);
        const Record record =
            first_record(std::string("WWW/BB./..B/.....W/.../.../.BW w 4 5 0 xx\n") + moves, rules);
        CHECK(first_record(to_string(rules.board, record), rules) == record);
    }
    const Record half = first_record("WWW/BB./..B/.....W/.../.../.BW w 4 5 0 xx\nxe5", rules);
    CHECK(move_names(replay(rules, half)) == words("xb6 xd6 xd1"));
}

TEST_CASE("a report's position may stand between two captures", "[records]") {
    const Rules rules = nine_with("captures=each-mill");
    const std::string text =
        "position startpos moves a7 b6 d7 d6 g4 e5 g1 d1 g7 xe5\n" + opened("g7xe5xd1 a1");
    RecordReader reader(rules, bytes_of(text));
    CHECK(reader.next().value().moves.size() == 10);
    CHECK(reader.warnings().empty());
}

TEST_CASE("a record's faults under house rules are named", "[records]") {
    const Rules rules = nine_with("captures=each-mill shuttle=banned");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {opened("g7xe5xd1xb6"), "move 5 of White: xb6 is one capture too many"},
             {opened("g7xe5 a1"), "move 5 of White: a1 is not legal: each mill"},
             {opened("g7xe5xd1 6. a1"), "it is numbered '6.'"},
             {"WWW/W.W/.../....../B.B/.B./B.B w 0 0\nd7-d6xa1 g1-g4 d6-d7xd2",
              "move 2 of White: d6-d7xd2 is not legal: the stone on d6 has just left"}}) {
        CHECK_THAT(fault_of(text, rules), ContainsSubstring(cause));
    }
}

TEST_CASE("a double capture leads to the rules that allow it", "[records]") {
    const std::string game = opened("g7xe5xd1 a1");
    const Rules each = nine_with("captures=each-mill");
    // Up to version 7, Sanmill names the standard game whatever its rule on captures.
    for (const std::string& text :
         {game, by_sanmill("Nine Men's Morris", game),
          std::string("*@******/@******@/OOOO@**O w p r 5 4 4 5 2 0 0 0 0 0 0 0 5\nxe5xd1")}) {
        INFO(text);
        CHECK(rules_stated_by(first_game(text)) == each);
        CHECK(first_game(text).record.moves.empty());
        CHECK(fault_of(text, each) == "(accepted)");
    }
    CHECK(rules_stated_by(first_game(by_sanmill("Nine Men's Morris"), each)) == nine());
    CHECK_FALSE(first_game("[Rules \"stones=9\"]\n" + game).stated_rules);
}

TEST_CASE("Sanmill's games and options lead to the rules that equal them", "[records]") {
    const Rules app = changed(variant_rules("morabaraba-gar"), "endgame_limit=10");
    const Rules engine = changed(variant_rules("twelve"), "full_board=loss captures=each-mill");
    const Rules lasker = changed(variant_rules("lasker"), "fly_while_placing=off");
    const std::string twelve = "PiecesCount = 12\nHasDiagonalLines = true\n";
    const std::string as_app =
        "BoardFullAction = 4\nEndgameNMoveRule = 10\nRestrictRepeatedMillsFormation = true\n";
    for (const auto& [text, rules] : std::vector<std::pair<std::string, Rules>>{
             {by_sanmill("Morabaraba"), app},
             {twelve + as_app + "d6", app},
             {as_app + by_sanmill("Twelve Men's Morris"), app},
             {twelve + "BoardFullAction = 0\nMayRemoveMultiple = true\nd6", engine},
             {"[Variant \"Morabaraba\"]\n" + opened("g7xe5xd1"), engine},
             {by_sanmill("Lasker Morris"), lasker},
             {"PiecesCount = 10\nMayMoveInPlacingPhase = true\nd6", lasker},
             {"NMoveRule = 50\n" + by_sanmill("Lasker Morris"), changed(lasker, "move_limit=50")},
             {"FlyPieceCount = 4\nd6", nine_with("fly_at=4")},
             {"NMoveRule = 50\nEndgameNMoveRule = 100\nd6", nine_with("move_limit=50")},
             {"[EndgameLimit \"20\"]\n[Shuttle \"banned\"]\nd6",
              nine_with("endgame_limit=20 shuttle=banned")},
             {"[Stones \"9:7\"]\nd6", nine_with("stones=9:7")}}) {
        INFO(text);
        CHECK(rules_stated_by(first_game(text)) == rules);
        CHECK(fault_of(text, rules) == "(accepted)");
        CHECK_FALSE(first_game(text, rules).stated_rules);
    }
    const Rules federation = variant_rules("morabaraba-gar");
    CHECK(rules_stated_by(first_game(by_sanmill("Morabaraba"), federation)) == app);
    CHECK(rules_stated_by(first_game(by_sanmill("Nine Men's Morris"), federation)) == nine());
    const Rules to_the_end = changed(app, "move_limit=none endgame_limit=none distance=end");
    CHECK(rules_stated_by(first_game(by_sanmill("Morabaraba"), to_the_end)) ==
          changed(app, "move_limit=none"));
    CHECK(record_of(Game(app)).tag("Variant") == "Morabaraba");
    CHECK(record_of(Game(lasker)).tag("Variant") == "Lasker Morris");
}

TEST_CASE("Sanmill's Lasker Morris is still read under Malom's way of flying", "[records]") {
    const Rules lasker = variant_rules("lasker");
    const ReadGame game = first_game(by_sanmill("Lasker Morris"), lasker);
    CHECK_FALSE(game.fault);
    CHECK(rules_stated_by(game) == changed(lasker, "fly_while_placing=off"));
    CHECK_FALSE(first_game("[Variant \"Lasker Morris\"]\nd6", lasker).stated_rules);
}

TEST_CASE("a name says nothing of an endgame limit, nor a count of the rule on captures",
          "[records]") {
    CHECK(fault_of(by_sanmill("Nine Men's Morris"), nine_with("endgame_limit=20")) == "(accepted)");
    CHECK(fault_of("[Captures \"7\"]\nd6") == "(accepted)");
    CHECK_THAT(fault_of("[Captures \"each-mill\"]\nd6"), ContainsSubstring("each-mill, not one"));
}

TEST_CASE("a game with a handicap reads back, whichever colour begins", "[records]") {
    const Rules rules = nine_with("stones=9:7");
    for (const auto& [text, end] : std::vector<std::pair<std::string, std::string>>{
             {"1. d6 f4 2. b4", ".../.W./.../.W..B./.../.../... b 7 6 0"},
             {"1... d6 2. f4 b4", ".../.B./.../.B..W./.../.../... w 8 5 0"}}) {
        const Game game = replay(rules, first_record(text, rules)).game;
        CHECK(to_string(rules.board, game.position()) == end);
        const std::string written = to_string(rules.board, record_of(game));
        CHECK_THAT(written, ContainsSubstring("stones=9:7") && ContainsSubstring(" p p 0 9 0 7 "));
        CHECK(first_record(written, rules) == record_of(game));
        CHECK(rules_stated_by(first_game(written)) == rules);
    }
}

}  // namespace
}  // namespace moulin::test
