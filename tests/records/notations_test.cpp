// What people paste: other programs' notations, and moves among words.

#include <string>
#include <utility>
#include <vector>

#include "game/words.hpp"
#include "records/pasted_game.hpp"
#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

constexpr const char* short_game = "d6 f4 b6 d2 f6xd2 d2";
/// After f6xd2 of that game.
constexpr const char* after_capture = "********/OO@****O/******** b p p 3 6 1 7 0 0 0 3";

/// A line of Malom's clipboard, from the places of each side's stones in Malom's order.
std::string malom_line(const std::vector<int>& white, const std::vector<int>& black,
                       const std::string& rest) {
    Texts points(24, "-1");
    for (const int place : white) points.at(place) = "0";
    for (const int place : black) points.at(place) = "1";
    std::string line;
    for (const std::string& point : points) line += point + ',';
    return line + rest + ",0,0,0,3,malom2\n";
}

TEST_CASE("one game reads the same in every notation", "[records]") {
    for (const char* text : {
             "1.d6 f4 / 2.b6 d2/3.f6/xd2 d2",
             "1．ｄ６ ｆ４ ｛好，棋｝ 2．b6，d2（weak）\n3。f6ｘd2！ d2【end】",
             "\"1\",\"d6\",\"f4\"\n\"2\",\"b6\",\"d2\"\n\"3\",\"f6xd2\",\"d2\"",
             "\"1\";\"d6\";\"f4\"\n\"2\";\"b6\";\"d2\"\n\"3\";\"f6xd2\";\"d2\"",
             "d6 ; f4 ; b6 ; d2\nf6xd2 ;; or b2\nd2 ; or a1 ; b2",
             "d6//f4\nb6 // d2 // f6xd2\nd2 // or a1",
             "[Moves \"3\"]\nПартия1\nNine Men's Morris\nd6 f4 b6 d2 f6xd2 d2",
             "['d6', 'f4', 'b6', 'd2', 'f6', 'xd2', 'd2']",
             R"(["d6", "f4", "b6", "d2", "f6xd2", "d2"])",
             "[\n\"d6\",\n\"f4\", \"b6\", \"d2\", \"f6xd2\", \"d2\"\n]",
             ("{\n\n \"openings\": [{\"name\": \"a ] {\", \"tags\": [\"x\"],\n"
              "\"lineMoves\": [\"d6\", \"f4\", \"b6\", \"d2\", \"f6xd2\", \"d2\"]}]}"),
             R"({"My line": ["d6", "f4", "b6", "d2", "f6xd2", "d2"]})",
             R"({"moves": "1. d6 f4 2. b6 d2 3. f6xd2 d2"})",
             "{\nno JSON}\nd6 f4 b6 d2 f6xd2 d2",
             "PLACE;D6\nPLACE;F4\nplace;b6\nPLACE;D2;good luck\nPLACE&TAKE;F6;D2\nPLACE;D2",
             "Point 4\nPoint 13\nPoint 3\nPoint 19\nPoint 5\nPoint 19\nPoint 19",
             "position startpos moves d6 f4 b6 d2 f6 xd2 d2",
             "Reference game: d6 f4\nb6 d2 f6xd2 d2",
             "White: d6\nBlack: f4\nWhite: b6\nBlack: d2\nWhite: f6xd2\nBlack: d2",
             "1. 5 14 2. 4 20 3. 6x20\n20 1-0 TXT",
             "1. 5 14 2. 4 20 3.\n6x20 20 1-0 thanks for the game",
             "12/25/2024\nTable H12, score 3\n1. d6 f4 2. b6 d2 3. f6xd2 d2",
         }) {
        INFO(text);
        CHECK(games_in(text) == Texts{short_game});
        CHECK(warnings_in(text).empty());
    }
}

TEST_CASE("OpenSpiel's numbers are read only when the notation is named", "[records]") {
    for (const char* text :
         {"4, 13, 3, 19, 5, 19, 19", "[4, 13, 3, 19, 5, 19, 19]", "[\n4, 13, 3, 19,\n5, 19, 19]"}) {
        INFO(text);
        CHECK(games_in(text, Notation::openspiel) == Texts{short_game});
        const ReadGame unnamed = first_game(text);
        CHECK(unnamed.fault.value().arguments().at("notation") == "openspiel");
        CHECK(unnamed.record.moves.empty());
    }
    CHECK_THAT(warnings_in("4, 13, 3").at(0), ContainsSubstring("OpenSpiel"));
    CHECK_THAT(games_in("4, 600", Notation::openspiel).at(0),
               ContainsSubstring("'600' is not a move"));
    CHECK_THAT(refusal([] { after_moves(nine(), "4 13 273"); }),
               ContainsSubstring("'273' is not a move"));
    CHECK_THAT(fault_of("Point 0", variant_rules("six")), ContainsSubstring("24 points"));
}

TEST_CASE("Malom's history gives the moves between its positions", "[records]") {
    // b6 is its point 9, d6 10, f6 11, f4 12 and d2 14.
    const std::string owing = malom_line({9, 10, 11}, {12, 14}, "0,0,0,1,3,2,3,2,True");
    const std::string history = malom_line({9, 10}, {12}, "1,0,0,1,2,1,2,1,False") +
                                malom_line({9, 10}, {12, 14}, "0,0,0,1,2,2,2,2,False") + owing +
                                malom_line({9, 10, 11}, {12}, "1,0,0,1,3,2,3,1,False");
    CHECK(games_in(history) == Texts{"d2 f6xd2"});
    CHECK(games_in(history + history) == Texts(2, "d2 f6xd2"));
    CHECK(move_names(Situation(nine(), parse_setup(nine(), owing))) == words("xf4 xd2"));
    CHECK_THAT(fault_of(malom_line({9}, {}, "1,0,0,1,1,0,2,0,False")),
               ContainsSubstring("counts 2"));
    CHECK_THAT(fault_of(malom_line({9}, {}, "1,0,1,1,0,1,0,False")),
               ContainsSubstring("38 fields"));
}

TEST_CASE("a list below a position command is the whole game, repeats it, or goes on",
          "[records]") {
    const std::string command = std::string("position fen ") + after_capture + " moves d2\n";
    CHECK(games_in(command) == Texts{"d2"});
    CHECK(games_in(command + "1. d6 f4 2. b6 d2 3. f6xd2 d2") == Texts{short_game});
    CHECK(games_in(command + "d2 a7") == Texts{"d2 a7"});
    CHECK(games_in(command + "4. a7 g1") == Texts{"d2 a7 g1"});
    CHECK(games_in(std::string("FEN: ") + after_capture + "\n1. a7") == Texts{"a7"});
    CHECK(games_in(command + "1. d6 a1 2. b6") == Texts{"d6 a1 b6"});
    CHECK_THAT(warnings_in(command + "1. d6 a1 2. b6").at(0),
               ContainsSubstring("line 1: the game does not come"));
    CHECK_THAT(fault_of(command + "1. d6 f4 2. b6 d2 3. f6xd2 f4"),
               ContainsSubstring("move 3 of Black"));
    CHECK_THAT(fault_of("position fen junk moves d6"), ContainsSubstring("'junk'"));

    const Position end = after_moves(nine(), short_game).position();
    for (const std::string& text :
         {command, "SkillLevel = 3\nMayFly = true\n" + command + short_game}) {
        CHECK(read_position_or_game(nine(), text, Notation::automatic).game.position() == end);
    }
}

TEST_CASE("moves among words are read or reported", "[records]") {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"We opened d6 f4\nb4", "line 1: 'We opened d6 f4' mixes words and moves"},
             {"d6 f4\nthen b4", "line 2: 'then b4' mixes"},
             {"1. d6 f4\nand then b4 g4 came of course", "mixes"},
             {"1. 5 14 2.\n4 oh well", "'oh' is not a move"},
             {"1. 5 was a good start", "'was' is not a move"},
             {"1,d6,f4\n2,some words,b4\n3,a1,a7", "'some' is not a move"},
             {"1,d6,#N/A\n2,b4,g4\n3,a1,a7", "'#N/A' is not a move"},
             {"Try this: .../.W./.../....B./.../.../... w 8 8\na7", "mixes words and a position"},
             {"d6 f4\n\u04413", "'\u04413' is not a move"},
             {"PLACE;D6;F4", "'PLACE;D6;F4' is not a move"},
             {"PLACE;D6\nPLACE&TAKE;F4", "is not a move"},
             {"[White \"A\"]\nPut Ring One\nPut Ring Two", "notation that is not read"},
             {"[{\"moves\": [\"d6\",]}]", "JSON that begins here is broken"},
         }) {
        INFO(text);
        CHECK_THAT(fault_of(text), ContainsSubstring(cause));
    }
    for (const char* text : {"Why d6 is best\n1. d6 f4", "1. d6 f4 *\nI think that b4 wins",
                             "1. d6 f4 14", "1. d6 f4\nBad move: f4", "[Moves \"a7 g1\"]\nd6 f4",
                             "Lasker Morris\nd6 f4", "1. d6 f4\nNext it will play a4/c4",
                             R"([{"line_moves": ["d6", "f4"], "blunders": ["a1"]}])"}) {
        INFO(text);
        CHECK(games_in(text) == Texts{"d6 f4"});
        CHECK(warnings_in(text).size() == 1);
    }
    for (const char* row : {"<tr class=odd><td>2.</td><td>b4</td><td>g4</td></tr>",
                            "<li class=move>b4xf4</li>", "<div>2. b4</div>"}) {
        INFO(row);
        CHECK_THAT(warnings_in(std::string("1. d6 f4\n") + row).at(0),
                   ContainsSubstring("b4 is not played"));
    }
    CHECK(warnings_in("<h1>The mad6 cup</h1> of the club {d6}\n1. d6 f4").empty());
    CHECK(games_in("1. d6 f4\nBetter: a7 g1") == Texts{"d6 f4", "a7 g1"});
}

TEST_CASE("a game with a fault keeps its plies before it, and loses its result", "[records]") {
    const ReadGame game = first_game("[Termination \"time\"]\n1. d6 f4 2. b6 d6 3. f6 1-0");
    CHECK(game.record.moves.size() == 3);
    CHECK(game.record.result == "*");
    CHECK(!game.record.forfeit());
    CHECK(game.fault.value().code() == "point_taken");
    CHECK(game.fault.value().arguments() == InputError::Arguments{{"game", "1"},
                                                                  {"line", "2"},
                                                                  {"move", "d6"},
                                                                  {"number", "2"},
                                                                  {"point", "d6"},
                                                                  {"side", "black"}});
}

TEST_CASE("the FEN of a finished game is over, whichever side and action it names", "[records]") {
    const auto ending_of = [](const std::string& fen) {
        const Position position = parse_position(nine(), fen);
        const Ending ending = Game(nine(), position).ending().value();
        return describe(ending, position.to_move);
    };
    CHECK(ending_of("OO*****O/@@******/******** w o r 3 0 2 0 1 0 0 0 0 0 0 0 30") ==
          "White wins: Black has two stones left");
    CHECK(ending_of("@@*****@/OO******/******** w o r 2 0 3 0 0 1 0 0 0 0 0 0 30") ==
          "Black wins: White has two stones left");
    CHECK(ending_of("********/********/O@O@O@O@ w o s 4 0 4 0 0 0 0 0 0 0 0 0 30") ==
          "White wins: Black cannot move");
}

TEST_CASE("a mill that waits for its capture has a text on every board", "[records]") {
    for (const Variant& variant : variants()) {
        const Rules& rules = variant.rules;
        const Game game = random_game(rules, 3);
        for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
            const Move& move = game.moves()[ply];
            if (move.captures.empty()) continue;
            const Setup owing{game.positions()[ply], Move{move.from, move.to}, 1};
            const std::string text = standing_text(rules.board, owing);
            INFO(text);
            const Setup read = parse_setup(rules, text);
            CHECK(standing_text(rules.board, read) == text);
            CHECK(move_names(Situation(rules, read)) == move_names(Situation(rules, owing)));
        }
    }
    const Rules six = variant_rules("six");
    const Record record = first_record("WWW/BB./..../.../... w 3 4 x", six);
    CHECK(move_names(replay(six, record)) == words("xb4 xc4"));
    CHECK(first_record(to_string(six.board, record), six) == record);
}

}  // namespace
}  // namespace moulin::test
