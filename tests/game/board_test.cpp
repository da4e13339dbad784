#include <tuple>

#include "game/drawing.hpp"
#include "game/rules_json.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {
namespace {

/// A small board file with more text before its closing brace.
std::string file_with(const std::string& more) {
    return R"({"points": "a1 b1 c1 a2", "lines": ["a1-b1-c1", "a1-a2"], "stones": 3)" + more + "}";
}

std::string file_of(const std::string& points, const std::string& lines,
                    const std::string& stones = "3") {
    return R"({"points": )" + points + R"(, "lines": )" + lines + R"(, "stones": )" + stones + "}";
}

TEST_CASE("each variant has the board and the rules that define it", "[game]") {
    using Row = std::tuple<const char*, int, int, int, std::size_t, bool>;
    for (const auto& [name, stones, points, edges, mills, flying] :
         std::vector<Row>{{"three", 3, 9, 16, 8, false},
                          {"four", 4, 9, 16, 8, false},
                          {"five", 5, 16, 20, 8, false},
                          {"six", 6, 16, 20, 8, false},
                          {"seven", 7, 17, 24, 14, false},
                          {"nine", 9, 24, 32, 16, true},
                          {"ten", 10, 24, 32, 16, true},
                          {"eleven", 11, 24, 40, 20, true},
                          {"twelve", 12, 24, 40, 20, true},
                          {"morabaraba-gar", 12, 24, 40, 20, true},
                          {"sesotho", 12, 25, 40, 18, true},
                          {"lasker", 10, 24, 32, 16, true}}) {
        INFO(name);
        const Rules rules = variant_rules(name);
        int ends = 0;
        for (const Point point : rules.board.points()) ends += rules.board.neighbours(point).size();
        CHECK(rules.stones == Stones{stones, stones});
        CHECK(rules.board.size() == points);
        CHECK(ends == 2 * edges);
        CHECK(rules.board.mills().size() == mills);
        CHECK(rules.flying == flying);
        CHECK(parse_rules(to_json(rules)) == rules);
    }
    CHECK(variant_rules("Morabaraba").name == "twelve");
    CHECK(variant_rules("Nine Men’s Morris").name == "nine");
    CHECK_THAT(refusal([] { return variant_rules("eight"); }),
               ContainsSubstring("choose from three, four"));
}

TEST_CASE("a board does not depend on how it is described", "[game]") {
    const std::string expected = R"({
  "name": "custom",
  "points": "a2 a1 b1 c1",
  "lines": [
    "a2-a1",
    "a1-b1-c1"
  ],
  "stones": 3,
  "flying": true,
  "slide_while_placing": false,
  "first_mill_wins": false,
  "mill_capture": "last-resort",
  "full_board": "loss",
  "move_limit": 100,
  "distance": "capture"
})";
    for (const std::string& file :
         {file_with(""), file_with(R"(, "Mill-Capture": "LAST RESORT" /* as usual */)"),
          file_of(R"(["C1", " a2", "b1", "a1"])", R"([["a2", "a1"], "c1 – b1 – a1"])", "3.0"),
          file_of(R"("c1, b1, a1, a2")", R"(["a1 a2", "a1-b1-c1"])")}) {
        CHECK(to_json(parse_rules(file)) == expected);
    }
    CHECK(!parse_rules(file_with(R"(, "move_limit": "none")")).move_limit);
    CHECK(!parse_rules(file_with(R"(, "distance": "end")")).move_limit);
}

TEST_CASE("a long line has a mill for each three in a row", "[game]") {
    const std::string points = R"("a1 b1 c1 d1 e1")";
    const Rules split = parse_rules(file_of(points, R"(["a1-b1-c1", "b1-c1-d1", "c1-d1-e1"])"));
    for (const char* lines : {R"(["e1-d1-c1-b1-a1"])", R"(["a1-b1-c1-d1", "e1-d1-c1"])"}) {
        CHECK(to_json(parse_rules(file_of(points, lines))) == to_json(split));
    }
}

TEST_CASE("a wrong board file is refused with the cause", "[game]") {
    const std::string points = R"("a1 b1 c1")";
    const std::string line = R"(["a1-b1-c1"])";
    std::string grid;
    for (int i = 0; i < 27; ++i)
        grid += {static_cast<char>('a' + i / 5), static_cast<char>('1' + i % 5), ' '};

    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {" \n", "the file is empty"},
             {"[1]", "one object"},
             {"{\n\"stones\": 3\n\"points\": 1}", "line 3 is not valid JSON"},
             {"{\n\"stones\": 3,\n}", "no comma may follow the last item"},
             {"{\"stones\": 3", "line 1 is not valid JSON"},
             {file_with("") + std::string(1, '\0') + "]", "not text"},
             {R"({"stones": 3, "lines": []})", R"("points" is missing)"},
             {file_with(R"(, "Stones": 4)"), R"("stones" is given twice)"},
             {file_with(R"(, "fly": true)"), "unknown key 'fly'; the keys are name, points"},
             {file_with(R"(, "flying": "no")"), R"("flying" must be true or false)"},
             {file_with(R"(, "full_board": 1)"), R"(must be one of "loss", "draw", not '1')"},
             {file_with(R"(, "name": "a\u001b[2J")"), R"("name" must be one line of text)"},
             {file_with(R"(, "move_limit": 0)"), "from 1 to 10000 plies"},
             {file_with(R"(, "move_limit": 50, "distance": "end")"), "only with no move limit"},
             {file_of(points, line, "3.5"),
              "must be a whole number, or a list of White's and Black's, not '3.5'"},
             {file_of(points, line, "\"3\""), "must be a whole number"},
             {file_of(points, line, "4294967299"), "must be far smaller"},
             {file_of(points, line, "1e999"), "far too large"},
             {file_of(points, line, "2"), "from 3 to 15 stones"},
             {file_of("[1, 2, 3]", line), R"("points" must be names)"},
             {file_of(R"("a1 b1")", line), "at least 3 points"},
             {file_of(R"("a1 b1 x1")", line), "'x1' does not name a point"},
             {file_of(R"("a1 b1 A1")", line), "the point A1 is listed twice"},
             {file_of(R"("a1 b1 c1 d1")", line), "d1 lies on no line"},
             {file_of(points, R"("a1-b1-c1")"), R"("lines" must be a list)"},
             {file_of(points, "[7]"), "not '7'"},
             {file_of(points, R"(["a1"])"), "must have two points"},
             {file_of(points, R"(["a1-b1-d1"])"), "'d1', which is not among the points"},
             {file_of(points, R"(["a1-b1-a1"])"), "has a1 twice"},
             {file_of(points, R"(["a1-b1-c1", "c1-b1-a1"])"), "is listed twice"},
             {file_of(points, R"(["a1-b1", "b1-c1"])"), "no line of three"},
             {file_of(R"("a1 b1 c1 d1")", R"(["a1-b1-c1-d1", "d1-c1-b1"])"),
              "b1-c1-d1 is listed twice"},
             // The sum of C(27, w) C(27 - w, b) for w and b up to 3 is 7,805,359.
             {file_of('"' + grid + '"', line), "27 points, and the limit is 26"},
             {file_of('"' + grid + '"', line), "would need 7.81 MB"},
             {std::string(1000, '['), "nested deeper than the limit of 8"},
             {file_with(std::string(max_board_file_bytes, ' ')), "limit of 65536 bytes"}}) {
        INFO(file.substr(0, 200));
        CHECK_THAT(refusal([&text = file] { return parse_rules(text); }), ContainsSubstring(cause));
    }
}

TEST_CASE("rules differ in everything but their name", "[game]") {
    Rules other = nine();
    other.name = "mine";
    CHECK(other == nine());
    other.move_limit.reset();
    other.flying = false;
    CHECK(differences(nine(), other) ==
          std::vector<std::string>{"flying on, not off", "move limit 100, not none"});
}

TEST_CASE("a drawing shows stones, diagonals and names", "[game]") {
    const Rules three = variant_rules("three");
    CHECK('\n' + draw(three.board, after_moves(three, "a3 b2 c1").position()) == R"(
3  W---.---.
   | \ | / |
2  .---B---.
   | / | \ |
1  .---.---W
   a   b   c
)");
    CHECK('\n' + draw(variant_rules("six").board) == R"(
5  a5------c5------e5
   |       |       |
4  |   b4--c4--d4  |
   |   |       |   |
3  a3--b3      d3--e3
   |   |       |   |
2  |   b2--c2--d2  |
   |       |       |
1  a1------c1------e1
   a   b   c   d   e
)");
}

TEST_CASE("a drawing marks crossings, and lists what it cannot draw", "[game]") {
    const Board board(
        {"b10", "c10", "d10", "b9", "c9"},
        {{"b10", "c10", "d10"}, {"b10", "c9"}, {"c10", "b9"}, {"b10", "d10"}, {"b9", "d10"}});
    CHECK('\n' + draw(board) == R"(
10  b10-c10-d10
      X
 9  b9  c9
    b   c   d
    also joined: b10-d10 d10-b9
)");
}

}  // namespace
}  // namespace moulin::test
