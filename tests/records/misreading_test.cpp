// Texts that a reader could take for a game that nobody played.

#include <string>
#include <utility>
#include <vector>

#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

constexpr const char* mill_game = "d6 f4 b6 d2 f6xd2 d2";
/// After d6 f4.
constexpr const char* second_move = "********/O*@*****/******** w p p 1 8 1 8 0 0 0 2";

/// The codes of all errors and warnings, with blanks between them.
std::string reports_on(std::string_view text) {
    RecordReader reader(nine(), bytes_of(text));
    std::string codes;
    for (bool more = true; more;) {
        const std::optional<ReadGame> game = reader.read();
        for (const InputError& warning : reader.warnings()) codes += warning.code() + ' ';
        more = game.has_value();
        if (game && game->fault) codes += game->fault->code() + ' ';
    }
    return std::string(trim(codes));
}

TEST_CASE("sheets, logs and saved games are read with no report", "[records]") {
    for (const char* text : {
             "d6 ; f4\nb6 ; d2\nf6xd2 ; d2",
             "1. d6 ; f4\n2. b6 ; d2\n3. f6xd2 ; d2",
             "d6; f4; b6; d2 ; so far so good\nf6xd2; d2",
             "No,Black,White\n１,f4,d6\n２,d2,b6\n３,d2,f6xd2",
             "Black;White\nf4;d6\nd2;b6\nd2;f6xd2",
             "Zug\tSchwarz\tWeiß\n1.\tf4\td6\n2.\td2\tb6\n3.\td2\tf6xd2",
             "Move  Black  White\n1  f4  d6\n2  d2  b6\n3  d2  f6xd2",
             "Black\tWhite\n1. f4 d6\n2. d2 b6\n3. d2 f6xd2",
             "White\tBlack\n1. d6 f4\n2. b6 d2\n3. f6xd2 d2",
             "| # | Black (Bo) | White (Ann) |\n|--|--|--|\n|1|f4|d6|\n|2|d2|b6|\n|3|d2|f6xd2|",
             "No,White,Seconds,Black,Seconds\n1,d6,12,f4,3.5\n2,b6,4,d2,9\n3,f6xd2,1,d2,20\n4,,,,",
             "Move,White,Black,Note\n1,d6,f4,\"not b4,\nnor \"\"g4\"\"\"\n2,b6,d2,a7\n3,f6xd2,d2",
             "Move White Black Seconds\n1 d6 f4 12\n2 b6 d2 7\n3 f6xd2 d2 20",
             "1,d6,f4\n2,b6,d2,calm\n3,f6xd2,d2,14",
             "1;d6;12;f4;9\n2;b6;3;d2;4\n3;f6xd2;5;d2;6",
             "Ply,Move,Time\n1,d6,3\n2,f4,3\n3,b6,3\n4,d2,3\n5,f6xd2,3\n6,d2,3",
             "Move,Player,To,Capture\n1,W,d6,\n1,B,f4,\n2,W,b6,\n2,B,d2,\n3,W,f6,d2\n3,B,d2,-",
             "Ply,Move\n0,d6\n1,f4\n2,b6\n3,d2\n4,f6xd2\n5,d2",
             "Move,Ann,Bo\n1,d6,f4\n2,b6,d2\n3,f6xd2,d2",
             "{Black: Bo, White: Ann}\nd6, f4\nb6, d2\nf6xd2, d2",
             "White\nd6 f4 b6 d2 f6xd2 d2",
             "[White \"Ann\"]\nGame,Move\n1,d6\n1,f4\n1,b6\n1,d2\n1,f6xd2\n1,d2",
             R"({"startPosition": "standard", "moves": "d6 f4 b6 d2 f6xd2 d2"})",
             "White d6\nBlack f4\nWhite b6 Black d2\nW f6xd2\nB d2",
             "White,Capture,Black,Capture\nd6,,f4,\nb6,-,d2,-\nf6,d2,d2,",
             "No,White,Black,White capture,Black capture\n1,d6,f4\n2,b6,d2\n3,f6,d2,xd2,",
             "Zwart;Wit\nf4;d6\nd2;b6\nd2;f6xd2",
             "#WOW!\nd6 f4 b6 d2\n#WHY? not b4\nf6xd2 d2",
             "d6 ? f4\nb6\n... d2\nf6xd2 d2 ...",
             "1. d6 1. ... f4 2. b6 ... d2 3. f6xd2 3... d2",
             "White - Black\nResult: 1-0\nd6 f4 b6 d2 f6xd2 d2 1-0",
             R"({"moves": ["d6", "f4", "b6", "d2", "f6xd2", "d2", null], "firstPlayer": "white"})",
             R"({"initialBoard": {"a1": null, "b2": 0}, "moves": "d6 f4 b6 d2 f6xd2 d2"})",
             R"({"board": [1, 1, 1, 0, 2, 2], "moves": "d6 f4 b6 d2 f6xd2 d2"})",
             (R"([{"ply": 0, "to": "d6"}, {"ply": 1, "to": "f4"}, {"ply": 2, "to": "b6"},)"
              R"({"ply": 3, "to": "d2"}, {"ply": 4, "move": "f6xd2"}, {"ply": 5, "to": "d2"}])"),
             "d6,f4,calm\nb6,d2,\nf6xd2,d2,a mill",
             "d6, f4\nb6, d2, f6xd2\nd2",
             "d6, f4\nb6, d2\nf6, xd2\nd2",
             "d6 # calm, b4\nf4 b6 d2 f6xd2 d2",
             "White: Ann\nBlack:\nd6 f4 b6 d2 f6xd2 d2",
             "12. 10. 2024\n1. d6 12s f4 7s\n2. b6 3s d2 4s\n3. f6xd2 d2",
             "1. d6 f4 good\n2. b6 d2 very calm 3. f6xd2 3... d2 forced",
             (R"({"ply": 0, "move": "d6"}{"ply": 1, "move": "f4"}{"ply": 2, "move": "b6"})"
              R"({"ply": 3, "move": "d2"}{"ply": 4, "move": "f6xd2"}{"ply": 5, "move": "d2"})"),
             (R"([{"turn": 1, "to": "d6"}, {"turn": 2, "to": "f4"}, {"turn": 1, "to": "b6"},)"
              R"({"turn": 2, "to": "d2"}, {"turn": 1, "move": "f6xd2"}, {"turn": 2, "to": "d2"}])"),
             "Turn,Moves\n1,d6 f4\n2,b6 d2\n3,f6xd2 d2",
             "White,Black,Moves\nAnn,Bo,\"d6, f4, b6, d2, f6xd2, d2\"",
             "1. White: d6 Black: f4\n2. White: b6 Black: d2\n3. W: f6 xd2 B: d2",
             "Move 1: d6 f4\nMove 2: b6 d2\nMove 3: f6xd2 d2",
             "* d6 f4\n* b6 d2\n* f6xd2 d2",
             "1. d6 0:12 f4 1.5\n2. b6 [%clk 0:01] d2\n3. f6xd2 d2 [White to move]",
             "2024 10 12\nd6 f4 b6 d2 f6xd2 d2\n[White to move]\n17",
             "12\n1. 5 14 2. 4 20 3. 6x20 20",
             "1\tPlace to d6\tPlace to f4\n2\tb6\td2\n3\tf6xd2\td2\nQuick Jump\n1 2 3\nb2 is in",
             "12:30:01 [uci] >> position startpos moves d6 f4 b6 d2 f6 xd2 d2",
             ("Place at point 4\nPlace at point 13\nPlace at point 3\nPlace at point 19\n"
              "Place at point 5\nPlace at point 19\nPlace at point 19"),
             (R"({"moves": [{"to": "d6"}, {"from": null, "to": "f4"}, {"to": "b6"}, {"to": "d2"},)"
              R"({"to": "f6", "capture": "d2"}, {"to": "d2"}, {"type": "resign"}]})"),
             (R"([{"n": 1, "move": {"to": "d6"}}, {"played": {"notation": "f4"}}, {"move": "b6"},)"
              R"({"to": "d2"}, {"to": "f6"}, {"type": "remove", "point": "d2"}, {"to": "d2"}])"),
             R"({"moves": [["d6", "f4"], ["b6", "d2"], ["f6xd2", "d2"]]})",
             (R"({"moves": [{"move": 1, "black": "f4", "white": "d6"},)"
              R"({"white": "b6", "black": "d2"}, {"white": "f6xd2", "black": "d2"}]})"),
         }) {
        INFO(text);
        CHECK(games_in(text) == Texts{mill_game});
        CHECK(reports_on(text).empty());
    }
    CHECK(first_record("Move,White,Black,Note\n1,d6,f4,calm").moves.at(1).comment == "calm");
    CHECK(games_in("Point 0\nPoint 1\nMove point 0 -> point 9").at(0).find("still has stones") !=
          std::string::npos);
}

TEST_CASE("files that were joined keep their games apart", "[records]") {
    for (const char* text :
         {"[A \"b\"]\n1. d6 f4 *[A \"c\"]\n1. a7 g1 *", "1. d6 f4[A \"c\"]\n1. a7 g1",
          "1. d6 f4 1-01. a7 g1", R"({"moves": ["d6", "f4"]}{"moves": ["a7", "g1"]})",
          "[A \"b\"]\n1. d6 f4\n{\"moves\": [\"a7\", \"g1\"]}", "# Game 1\nd6 f4\n# Game 2\na7 g1",
          "Ann v Bo\nd6 f4\nCy v Di\na7 g1", "1. d6 f4 1-0Game 2\n1. a7 g1",
          "1. d6 f4 *No,White,Black\n1,a7,g1", R"(1. d6 f4 *{"moves": ["a7", "g1"]})",
          "d6 f4 *position startpos moves a7 g1", "d6,f4\n*\na7\ng1", "d6,f4\nGame 2\na7\ng1",
          R"({"n": 0, "to": "d6"}{"n": 1, "to": "f4"}{"n": 0, "to": "a7"}{"n": 1, "to": "g1"})",
          "Game,Move\n1,d6\n1,f4\n2,a7\n2,g1",
          "No,White,Black\n1,d6,f4\nNo,Black,White\n1,g1,a7"}) {
        INFO(text);
        CHECK(games_in(text) == Texts{"d6 f4", "a7 g1"});
        CHECK(reports_on(text).empty());
    }
}

TEST_CASE("JSON gives its start beside the moves or around them", "[records]") {
    const Setup start = parse_setup(nine(), second_move);
    for (std::string text :
         {R"({"initialFen": "@", "moves": ["b6"]})", R"({"setup_position": "@", "line": "b6"})",
          R"({"startFen": "@", "games": [{"moves": ["b6"]}]})",
          R"({"setup": {"fen": "@"}, "startTime": "noon", "moves": ["b6"]})",
          R"({"meta": {"tags": ["x"], "more": {"fen": "@"}}, "moves": ["b6"]})",
          "{\"fen\": \"@\"}\n{\"move\": \"b6\"}", R"({"board": "@", "moves": ["b6"]})",
          R"({"moves": [{"position": "@", "move": "b6", "before": "draw"}]})"}) {
        text.replace(text.find('@'), 1, second_move);
        INFO(text);
        CHECK(first_record(text).start == start);
    }
    CHECK(first_record(R"({"finalFen": ")" + std::string(second_move) + R"(", "line": "d6 f4"})")
              .moves.size() == 2);
    CHECK(games_in(R"({"fen": ")" + std::string(second_move) + R"(", "text": 1})").empty());
    CHECK(games_in(R"({"moves": "d6", "state": {"board": [], "fen": ")" + std::string(second_move) +
                   "\"}}") == Texts{"d6"});
    // These are the moves that could be played, and no game.
    CHECK(games_in(R"({"moves": [{"move": "d6", "distance": 3}]})").empty());
}

TEST_CASE("what may be misread is reported", "[records]") {
    for (const auto& [text, codes] : TextPairs{
             {"White: b2 d5 f6\nBlack: a7 b4 c4", "lists_of_stones"},
             {"White stones: b2, d5\nBlack stones: a7, b4\n1. f6", "lists_of_stones"},
             {"W: b2 d5; B: a7 b4", "lists_of_stones"},
             {"White,Black\nb2 d5,a7 b4", "lists_of_stones"},
             {R"({"white": ["b2", "d5"], "black": ["a7", "b4"]})", "lists_of_stones"},
             {"White:\nb2 d5\nBlack:\na7 b4", "lists_of_stones"},
             {"Black: Bo;White: Ann\nf4;d6", "taken_as_heading"},
             {"Player 1: b2 d5\nPlayer 2: a7 b4", "lists_of_stones"},
             {"d6,f4\nb6,\nd2,a7", "out_of_turn"},
             {"d6\tf4\n\td2\na7\tg1", "out_of_turn"},
             {"White,Black\nd6,f4\n#BEZUG!,#BEZUG!\nb6,d2", "not_a_move"},
             {"Move,Reply\nd6,f4\nb6,d2", "move_in_remark"},
             {"Round 1: d6 f4\nRound 2: b6 d2", "taken_as_title"},
             {"Page 1\nd6 f4 b6 d2\nPage 2\na7 g1", "taken_as_title"},
             {"1. d6 f4\nb6 d2 loses\n2. a7", "move_in_remark"},
             {"[Result \"1-0\"]\n[Result \"0-1\"]\nd6", "two_results"},
             {"White: f2\nBlack: b6\nBlack: d5", "out_of_turn"},
             {"Move,White,Black\n1,d6,\n2,b6,", "out_of_turn"},
             {"1;d6;\n2;b6;", "out_of_turn"},
             {"d6 ; f4\nb6\nd2", "out_of_turn"},
             {R"({"moves": [{"to": "d6"}, {"to": "f4", "side": "w"}]})", "out_of_turn"},
             {"Black: d6\nWhite: f4", "black_begins"},
             {"White,Black\nd6,f4\n#DIV/0!\nb6,d2", "not_a_move"},
             {"1,d6,#N/A", "not_a_move"},
             {R"({"moves": [{"from": 3, "to": 4}]})", "not_a_move"},
             {R"({"initialBoard": [1, 0, 2], "moves": ["d6"]})", "bad_position"},
             {"1. d6 f4\n3. b6 d2", "misnumbered"},
             {"1. d6 f4 a7\n2. b6 d2", "misnumbered"},
             {"Move,White,Black\n2,b6,d2", "misnumbered"},
             {"1\td6\tf4 calm\n2\tb6\td2 calm", "not_a_move"},
             {"1. d6\n2. b6 d2", "misnumbered"},
             {"d6 f4\nGood start\nb6 d2", "taken_as_remark"},
             {"d6 f4\nOnce more\nd6 b4", "taken_as_title"},
             {"d6 f4 ; b6 d2", "move_in_remark"},
             {"1. d6 f4\nf4-f6 is bad!\n2. b6", "move_in_remark"},
             {"1. d6 f4\nor else b4 g4\n2. b6", "move_in_remark"},
             {"10 12\nd6 f4", "stray_number"},
             {"[Result \"1-0\"]\n1. d6 f4 0-1", "two_results"},
             {"1. d6 f4 [Black to move]", "other_side_to_move"},
             {"Black - White\nf4 d6", "unread_heading"},
             {"No. Black (Bo) / White (Ann)\n1. f4 d6", "unread_heading"},
             {"Black–White\nf4,d6", "unread_heading"},
             {"Czarne;Białe\nf4;d6", "unread_heading"},
             {"White,Black\nd6,f4\n?,?\nb6,d2", "placeholder"},
             {"d6;f4\n...;...\nb6;d2", "placeholder"},
             {"d6 f4\nb6 ...\nd2 a7", "placeholder"},
             {"d6 f4 b6 … d2", "placeholder"},
             {"d6 f4\n... d2", "placeholder"},
             {"d6, ?, b6", "placeholder"},
             {"1. d6 f4 2. ? d2", "placeholder"},
             {R"({"moves": ["d6", null, "b6"]})", "placeholder"},
             {R"({"moves": [["d6", null], ["b6", "d2"]]})", "placeholder"},
             {R"({"turn": "black", "moves": ["d6", "f4"]})", "other_side_to_move"},
             {"A game\nBlack to move\nd6 f4", "other_side_to_move"},
             {R"([{"ply": 1, "move": "d6"}, {"ply": 3, "move": "b6"}])", "misnumbered"},
             {"{\"ply\": 1, \"move\": \"d6\"}\n{\"ply\": 3, \"move\": \"b6\"}", "misnumbered"},
             {R"([{"turn": 1, "move": "d6"}, {"turn": 3, "move": "b6"}])", "misnumbered"},
             {"1. d6 pass", "not_a_move"},
             {"1. d6 f4 not b6", "not_a_move"},
             {"1. d6 f4 is the usual start", "not_a_move"},
             {"d6 f4 pass\nb6", "not_a_move"},
             {R"({"initialPosition": ["X", "O"], "moves": ["d6"]})", "bad_position"},
             {R"({"board": {"a7": "W", "g1": "B"}, "moves": ["d6", "f4"]})", "position_in_remark"},
             {R"({"board": [[1, 0], [0, 2]], "moves": ["d6", "f4"]})", "position_in_remark"},
             {"Result: 1-0\nd6 f4 0-1", "result_in_remark"},
             {"d6 f4 0-1\nResult: 1-0\n\na7 g1 1-0", "result_in_remark"},
             {"d6 f4 0-1\n\nResult: 1-0", "result_in_remark"},
             {"White,Black\nd6,f4\n#ARVO!,#ARVO!\nb6,d2", "not_a_move"},
         }) {
        INFO(text);
        CHECK_THAT(reports_on(text), ContainsSubstring(codes));
    }
    CHECK(games_in("Black: Bo;White: Ann\nf4;d6") == Texts{"d6 f4"});
    CHECK(first_record(R"({"startingPlayer": "black", "moves": ["d6"]})").side(0) == Color::black);
    CHECK(first_record("1. d6 f4 good move").moves.at(1).comment == "good move");
    CHECK(first_record("d6 ? f4").moves.at(0).mark == "?");
    for (const char* text : {"Black to move\n1... d6", "d6 f4 0-1\nResult: 0-1\n\na7 g1 1-0",
                             R"({"board": {"d6": "W", "f4": "B"}, "moves": ["d6", "f4"]})"}) {
        INFO(text);
        CHECK(reports_on(text).empty());
    }
    CHECK(games_in("d6 f4\nGood start\nb6 d2") == Texts{"d6 f4 b6 d2"});
    CHECK(games_in("d6\nf4 ; b4\nb6 // g4") == Texts{"d6 f4 b6"});
    CHECK(first_record("[Result \"1-0\"]\n1. d6 f4 0-1").result == "*");
    CHECK_THAT(fault_of("White: d6 b6\nBlack: f4 d2"),
               ContainsSubstring("'.../WW./.../....B./.../.B./... w 7 7 0'"));
}

TEST_CASE("a warning repeats no control character of the text", "[records]") {
    CHECK_THAT(warnings_in("d6 f4 5\t-\t14").at(0), ContainsSubstring("5 - 14 stands among"));
}

TEST_CASE("a game that is illegal only here names the variant that allows it", "[records]") {
    const std::string ten_stones = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 f4 e4 c3 g4 e3 d3 d2 b2";
    CHECK(first_game(ten_stones).fault.value().arguments().at("legal_in").starts_with("ten, "));
    CHECK_THAT(fault_of("d6 f4 d6-d5"), ContainsSubstring("legal in the variant lasker"));
    CHECK_THAT(fault_of("d6 f4 d6-a1"), !ContainsSubstring("legal in the variant"));
}

TEST_CASE("the Morabaraba federation's points are read only when named", "[records]") {
    CHECK(games_in("E1 E2 E3 E4 E5 E6 E7 E8", Notation::mssa) == Texts{"a7 d7 g7 g4 g1 d1 a1 a4"});
    CHECK(games_in("1. a1 R1 2. A6 R8", Notation::mssa) == Texts{"b6 c5 d2 c4"});
    CHECK_THAT(games_in("E1 d6", Notation::mssa).at(0), ContainsSubstring("'d6' is not a move"));
    for (const char* text : {"E1 A2", "A1 R3", "A4 A2"}) {
        const ReadGame game = first_game(text);
        CHECK(game.fault.value().arguments().at("notation") == "mssa");
        CHECK(game.record.moves.empty());
    }
}

TEST_CASE("brackets in a comment or a name do not count as variations", "[records]") {
    const std::string brackets(101, '(');
    CHECK(games_in("d6,f4\nb6 # so," + brackets + "\nd2,a7") == Texts{"d6 f4 b6 d2 a7"});
    CHECK(games_in("name,moves\n12 " + brackets + " 1-0d6,d6 f4") == Texts{"d6 f4"});
}

}  // namespace
}  // namespace moulin::test
