#include <algorithm>
#include <fstream>

#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

using namespace std::string_literals;

ByteSource in_pieces(std::string_view text, std::size_t piece) {
    return [source = bytes_of(text), piece](std::span<char> buffer) {
        return source(buffer.first(std::min(piece, buffer.size())));
    };
}

/// A source that never ends, so a reader that does not stop by itself would hang.
ByteSource endless(const std::string& pattern) {
    return [pattern, at = std::size_t{0}](std::span<char> buffer) mutable {
        for (char& byte : buffer) byte = pattern[at++ % pattern.size()];
        return buffer.size();
    };
}

Texts lines_of(const ByteSource& source, std::size_t limit = 100) {
    LineReader reader(source, limit);
    Texts lines;
    for (;;) {
        try {
            const auto line = reader.next();
            if (!line) return lines;
            lines.emplace_back(*line);
        } catch (const InputError&) {
            lines.push_back("refused " + std::to_string(reader.line_number()));
        }
    }
}

TEST_CASE("lines are the same whatever ends them, however the bytes arrive", "[records]") {
    const Texts expected = {"d6–d5×g1", "", "é"};
    for (const std::string& bytes :
         {"d6–d5×g1\n\né\n"s, "\xEF\xBB\xBF"s + "d6–d5×g1\r\n\r\né", "d6–d5×g1\r\ré\r"s}) {
        for (const std::size_t piece : {1, 2, 3, 1000}) {
            CAPTURE(bytes, piece);
            CHECK(lines_of(in_pieces(bytes, piece)) == expected);
        }
    }
    CHECK(lines_of(bytes_of("Zo\xE9 é\xC3")) == Texts{"Zo\uFFFD é\uFFFD"});
    CHECK(lines_of(bytes_of("")).empty());
    CHECK(lines_of(bytes_of("a")) == Texts{"a"});
}

TEST_CASE("a line past the limit is refused, and the next is read", "[records]") {
    for (const std::size_t piece : {1, 3, 1000}) {
        CAPTURE(piece);
        CHECK(lines_of(in_pieces("1234\r\n123456789\r\nab\n12345", piece), 4) ==
              Texts{"1234", "refused 2", "ab", "refused 4"});
    }
    CHECK_THROWS_AS(LineReader(endless("a")).next(), InputError);
    CHECK_THROWS_AS(read_text(endless("a\n"), 1000), InputError);
}

TEST_CASE("a reader asks for no more than the line that it returns", "[records]") {
    int calls = 0;
    LineReader reader([&](std::span<char> buffer) {
        ++calls;
        return bytes_of("one\r\ntwo\r\nthr")(buffer);
    });
    CHECK(reader.next().value() == "one");
    CHECK(reader.ready());
    CHECK(reader.next().value() == "two");
    CHECK(!reader.ready());
    CHECK(calls == 1);
}

TEST_CASE("users' text is made harmless to a terminal", "[records]") {
    CHECK(printable("Zoë\t\x1b[31m\xC2\x9B\xFF\n") == "Zoë \uFFFD[31m\uFFFD\uFFFD ");
    CHECK(in_quotes(std::string(59, 'a') + "é") == '\'' + std::string(59, 'a') + "...'");
    CHECK(trim("\u00A0 à à\u3000\t") == "à à");
}

TEST_CASE("one game reads the same in every layout", "[records]") {
    for (const char* text :
         {"[Event \"Sanmill-Game\"]\r\n[Variant \"Nine Men's Morris\"]\r\n\r\n1. d6 f4 2. b6 d2 3. "
          "f6xd2 d2 *\r\n",
          "[Site \"PlayOK\"]\n\n1. 5 14 2.\n4 20 3.\n6x20\n20 1-0", "5 14\n4 20\n6x20 20",
          "GoldToken\n12\nPast Moves\nTurn\n1\tPlace to d6\tPlace to f4\n2\tPlace to b6\tPlace to "
          "d2\n"
          "3\tPlace to f6, take d2\tPlace to d2\n4\tResigned\nQuick Jump\n1 2 3\nb2 is a member\n",
          " 1.    d6    f4\n\n\n 2.    b6    d2\n\n 3.    f6xd2    d2\n\n",
          "D6\n\nF4\n\nB6\n\nD2\n\nF6×D2\n\nD2",
          "Club night :(\n25.12.2026\n3 May, round 5\n======\n\nd6 f4 b6 d2 f6xd2 d2\nWhite "
          "resigns",
          "# notes\n1.d6 {one\n\n1. a7} 1... f4 ; two\n2.b6!? (2. b4 {a)} (2. a7); so\n) d2 $2 "
          "3.f6 xd2 d2 ½–½ {end}",
          "1. d6 f4\n2. b6 d2\nNow comes the mill\n3. f6 xd2\n4. d2",
          "move;white;black\n1;d6;f4\n2;b6;d2 \n3;f6xd2;d2",
          "d6; f4; b6; d2\nf6xd2; or b2\nd2 ; a1",
          "| 1 | d6 | f4 |\n| 2 | b6 | d2 |\n| 3 | f6xd2 | d2 |",
          "1. d6 2. f4 3. b6 4. d2 5. f6xd2 6. d2",
          "[Result \"*\"] [Round \"1\"] 1. (2,1) (2,3) 2. (2,8) (2,5) 3. (2,2) -(2,5) (2,5)"}) {
        INFO(text);
        CHECK(games_in(text) == Texts{"d6 f4 b6 d2 f6xd2 d2"});
    }
    CHECK(games_in("").empty());
    CHECK(games_in("Nothing to see\n* * *\n{at all}\n").empty());
}

TEST_CASE("games from other programs replay to the length that their sources give", "[records]") {
    const auto data = reference_data();
    if (!data) return;
    for (const auto& [name, plies] :
         std::vector<std::pair<std::string, std::size_t>>{{"playok-01.txt", 39},
                                                          {"sanmill-tagged-01.pgn", 40},
                                                          {"sanmill-tagged-02.pgn", 37},
                                                          {"sanmill-tagged-03.pgn", 4},
                                                          {"sanmill-list-01.txt", 49},
                                                          {"sanmill-list-02.txt", 60},
                                                          {"sanmill-list-03.txt", 31},
                                                          {"sanmill-list-04.txt", 42},
                                                          {"sanmill-list-05.txt", 38},
                                                          {"sanmill-list-06.txt", 18},
                                                          {"sanmill-list-07.txt", 36},
                                                          {"sanmill-list-08.txt", 43},
                                                          {"sanmill-list-09.txt", 32}}) {
        INFO(name);
        std::string text;
        std::getline(std::ifstream(*data / "games" / name), text, '\0');
        const Record record = first_record(text);
        CHECK(record.moves.size() == plies);
        CHECK(first_record(to_string(nine().board, record)) == record);
        CHECK(games_in(text + '\n' + text) == Texts(2, games_in(text).at(0)));
    }
}

TEST_CASE("a file may hold several games", "[records]") {
    for (const char* text :
         {"d6 f4 1-0 a7 g1 0-1", "1. d6 f4\n1. a7 g1", "1. 5 14\n\n1. 1 24",
          "[Round \"1\"]\nd6 f4\n[Round \"2\"]\na7 g1", "Game 1\nd6 f4\nGame 2\na7 g1",
          "1\tPlace to d6\tPlace to f4\nQuick Jump\nGoldToken\n1\tPlace to a7\tPlace to g1\n"}) {
        INFO(text);
        CHECK(games_in(text) == Texts{"d6 f4", "a7 g1"});
    }
    CHECK(games_in("[Round \"1\"]\n\n[Round \"2\"]\nd6") == Texts{"", "d6"});
    CHECK(games_in("WW./.../.../.....W/.../BB./..B w 0 0\ng4-g7xg1\n\nd6") ==
          Texts{"g4-g7xg1", "d6"});
}

TEST_CASE("a bad game is named, and the next is still read", "[records]") {
    for (const auto& [bad, error] : std::vector<std::pair<std::string, std::string>>{
             {"1. d6 f4\n2. b6 d6 3. f6",
              "line 3, move 2 of Black: d6 is not legal: d6 is not empty"},
             {"1. dd6 f4 2. b6", "line 2, move 1 of White: 'dd6' is not a move"},
             {"1. d6 f4\n2. what now", "line 3, move 2 of White: 'what' is not a move"},
             {"d6 f4 b6 d2 f6 a7 *", "line 2, move 3 of White: a7 is not legal: a mill has closed"},
             {"1. d6 f4 2. b6 3. a7 g1", "line 2, move 2 of Black: it is numbered '3.'"},
             {"[White \"open]\n1. d6 f4", "line 2: the tag 'White' must end in"},
             {"[FEN \"junk\"]\n1. d6 f4", "line 2: 'junk' has too few fields"},
             {"1. d6 {open\n2. f4", "line 2: a comment is never closed"},
             {"1. d6 (open", "line 2: a variation is never closed"}}) {
        INFO(bad);
        const Texts games = games_in("a7 g1 *\n" + bad + "\n[Round \"3\"]\n1. b4 f4\n");
        REQUIRE(games.size() == 3);
        CHECK(games[0] == "a7 g1");
        CHECK_THAT(games[1], ContainsSubstring("game 2, " + error));
        CHECK(games[2] == "b4 f4");
    }
    CHECK(games_in("1. d6 d6 2. a7 g1\n1. b4 f4").back() == "b4 f4");
}

TEST_CASE("a record past a limit ends the file at once", "[records]") {
    for (const auto& [pattern, limit] : std::vector<std::pair<std::string, std::string>>{
             {"a", "262144 bytes"},
             {"{" + std::string(1000, 'a') + "}\n", "4194304 bytes"},
             {"(\n", "limit of 100"},
             {"[\n", "100 levels of nested JSON"},
             {"[A \"b\"]\n", "1000 tags"},
             {"d6\n", "20000 plies"}}) {
        const Texts games = games_in(endless(pattern));
        REQUIRE(games.size() == 1);
        CHECK_THAT(games[0], ContainsSubstring(limit));
    }
    RecordReader many(nine(), endless("1. d6 f4 {" + std::string(100000, 'a') + "}\n"));
    while (many.game_number() < 50) REQUIRE(many.next().value().moves.size() == 2);
}

TEST_CASE("a record keeps its tags, marks, comments and result", "[records]") {
    const Record record = first_record(
        "A title\n[White \"Al \"Ace\" O\\\\B\"]\n[RESULT \"0–1\"]\n{first} 1. d6?! {a\nb} f4 $4 ; "
        "c");
    CHECK(record.tags == std::vector<Tag>{{"White", "Al \"Ace\" O\\B"}});
    CHECK(to_string(nine().board, record) == R"([White "Al \"Ace\" O\\B"]
[Result "0-1"]

{A title first}
1. d6?! {a b} f4?? {c} 0-1

)");
    CHECK(first_record("1... d6 2. f4").start.position.to_move == Color::black);
}

TEST_CASE("a record may begin or end between a mill and its capture", "[records]") {
    const std::string fen = "******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 0 0 1";
    for (const auto& [text, moves] : std::vector<std::pair<std::string, std::string>>{
             {"1. d6 f4 2. b6 d2 3. f6", "xf4 xd2"},
             {fen, "xa7 xb6 xd1"},
             {"[FEN \"" + fen + "\"]\n1... xb6 2. d7 f4 3. g7", "xf4"}}) {
        INFO(text);
        const Record record = first_record(text);
        CHECK(move_names(replay(nine(), record)) == words(moves));
        CHECK(first_record(to_string(nine().board, record)) == record);
    }
}

TEST_CASE("a remark is not taken for a position", "[records]") {
    for (const std::string remark :
         {"Hmm... B is lost", "So... W wins", "Well..... Black resigns", "12/25/2024 White wins",
          "{So... W wins}", ";.... b", "(.... w)", "#.../.W./.../....B./.../.../... w 8 8",
          "%.... b 8 8", "//.... b 8 8", "Tournament B 2024"}) {
        INFO(remark);
        const Record record = first_record(remark + "\n1. d6 f4\n");
        CHECK(record.start.position == start_position(nine()));
        CHECK(record.moves.size() == 2);
    }
}

TEST_CASE("a record starts from a position in any of its spellings", "[records]") {
    const Position after_d6_f4 = replay(nine(), first_record("d6 f4")).game.position();
    for (const std::string line :
         {".../.W./.../....B./.../.../... w 8 8", "....w........b.......... W 8 8 0",
          ".../.W./.../....B./.../.../... White 8 8", "…/.W./…/….B./…/…/… white 8 8",
          "********/O*@*****/******** w p p 1 8 1 8 0 0 0 0 0 0 0 0 2"}) {
        INFO(line);
        CHECK(first_record(line + "\na7\n").start.position == after_d6_f4);
    }
}

TEST_CASE("a start position with slips is an error, and never passed over", "[records]") {
    for (const std::string line :
         {".../.Q./.../....B./.../.../... w 8 8", "S.S/.W./W.W/....S./.../.../... w 6 6",
          "S.S.W.W.W....S.......... black 6 6", ".../.W./.../....B./.../.../... w eight 8",
          "---/-W-/---/----B-/---/---/--- w 8 8", "....W........B.......... w",
          "....W........B.......... w eight 8", "....Q........B.......... w eight eight"}) {
        INFO(line);
        CHECK_THROWS_AS(first_record(line + "\nd1\n"), InputError);
    }
}

TEST_CASE("what is written reads back, whatever its text holds", "[records]") {
    const Texts texts = {"plain", "} 1-0 {", "\"] [Result \"1-0\"]", "a\\",        "(; [x \"y\"]",
                         "“z”]",  "1. a7",   "B.... w 0 0",          "B...} w 0 0"};
    for (const Variant& variant : variants()) {
        for (unsigned seed = 0; seed < texts.size(); ++seed) {
            const Game whole = random_game(variant.rules, seed);
            const std::size_t skipped = std::min<std::size_t>(seed, whole.moves().size() - 1);
            Game game(variant.rules, whole.positions()[skipped]);
            for (std::size_t i = skipped; i < whole.moves().size(); ++i)
                game.play(whole.moves()[i]);

            Record record = record_of(game);
            CHECK(record.tag("variant") == variant.title);
            record.tags.push_back({"White", texts[seed]});
            record.comment = texts[seed];
            for (std::size_t i = 0; i < record.moves.size(); i += 3)
                record.moves[i].comment = texts[i % texts.size()];
            const std::string written = to_string(variant.rules.board, record);
            INFO(written);
            REQUIRE(first_record(written, variant.rules) == record);
        }
    }
    Record record = record_of(after_moves(nine(), "d6"));
    record.tags = {{"A\"]\n", "x\n[FEN \"y\"]"}, {"FEN", "junk"}};
    record.moves[0].comment = "one\n\n1. a7";
    const Record read = first_record(to_string(nine().board, record));
    CHECK(read.tags == std::vector<Tag>{{"A___", "x [FEN \"y\"]"}});
    CHECK(read.moves.at(0).comment == "one  1. a7");
}

TEST_CASE("garbled records give games or errors, and games read back", "[records]") {
    const std::string sample =
        "T\n[A \"b\"]\n\n1. d6 {c} f4! (x) (a7 (b4) g1) 2. b6 (2,5)\n3. f6×d2 ; e\nd2 $1 1/2-1/2\n";
    std::mt19937 random(1);
    int read = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text = sample + sample;
        for (int change = 0; change < 3; ++change)
            text[random() % text.size()] = sample[random() % sample.size()];
        INFO(text);
        std::optional<Record> record;
        refusal([&] { record = RecordReader(nine(), bytes_of(text)).next(); });
        if (!record) continue;
        ++read;
        const Record again = first_record(to_string(nine().board, *record));
        REQUIRE(replay(nine(), again).setup() == replay(nine(), *record).setup());
    }
    CHECK(read > 300);
}

}  // namespace
}  // namespace moulin::test
