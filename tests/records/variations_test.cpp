#include <string>
#include <utility>
#include <vector>

#include "tests/records/helpers.hpp"

namespace moulin::test {
namespace {

/// The moves of the first game as they are written again, on one line.
std::string rewritten(std::string_view text) {
    const Record record = first_record(text);
    const std::string written = to_string(nine().board, record);
    CHECK(first_record(written) == record);
    return printable(trim(std::string_view(written).substr(written.find("\n\n"))));
}

TEST_CASE("variations nest, and keep their marks and remarks", "[records]") {
    const Record record =
        first_record("1. d6 f4?! ({or} 1... d2! {firm} (1... a7) 2. b4\n) (g7) 2. b6");
    REQUIRE(record.moves.size() == 3);
    const std::vector<MoveSequence>& variations = record.moves[1].variations;
    REQUIRE(variations.size() == 2);
    CHECK(variations[0].comment == "or");
    CHECK(variations[0].moves.size() == 2);
    CHECK(variations[0].moves[0].mark == "!");
    CHECK(variations[0].moves[0].comment == "firm");
    CHECK(to_string(nine().board, variations[0].moves[0].variations.at(0).moves.at(0).move) ==
          "a7");
}

TEST_CASE("what stands in brackets is a variation if it is legal, and else a remark", "[records]") {
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"d6 (a7 g1 b4) f4", "1. d6 (1. a7 g1 2. b4) 1... f4 *"},
             {"d6 f4 (f4 b4)", "1. d6 f4 (1... f4 2. b4) *"},
             {"d6 f4 (not a1)", "1. d6 f4 {(not a1)} *"},
             {"d6 f4 (d6 b4) b4", "1. d6 f4 {(d6 b4)} 2. b4 *"},
             {"d6 f4 (a1 (d6) b4)", "1. d6 f4 (1... a1 {(d6)} 2. b4) *"},
             {"d6 (1... f4) a1", "1. d6 {(1... f4)} a1 *"},
             {"1. d6 f4 (2. b4)", "1. d6 f4 {(2. b4)} *"},
             {"1. 5 (12) 14 (1... 1)", "1. d6 {(12)} f4 (1... a7) *"},
             {"(a7) d6 {a {b} ; c} d", "{(a7)} 1. d6 {a ❴b c❵ d} *"},
             {"d6 f4 b6 d2 f6xd2 (xf4) (f6)", "1. d6 f4 2. b6 d2 3. f6xd2 (3. f6xf4) (3. f6) *"},
             {"d6 f4 b6 d2 f6! {mill} (a7) xd2", "1. d6 f4 2. b6 d2 3. f6xd2! {mill} (3. a7) *"},
             {"d6 f4 b6 d2 f6! (a7)", "1. d6 f4 2. b6 d2 3. f6! (3. a7) *"},
         }) {
        INFO(text);
        CHECK(rewritten(text) == expected);
    }
}

TEST_CASE("nothing that is written trips Sanmill's importer", "[records]") {
    Record record = first_record("[Site \"PlayOK\"]\n1. 5 ; a } b\n14");
    record.tags.push_back({"_hidden", "x"});
    const std::string written = to_string(nine().board, record);
    for (const char* trap : {";", "[Site \"PlayOK\"]", "[_"})
        CHECK_THAT(written, !ContainsSubstring(trap));
    CHECK(first_record(written).tag("Site") == "PlayOK");
}

/// Up to six random plies from where the game stands, some with variations of their own.
MoveSequence random_line(Game game, std::mt19937& random, int depth) {
    MoveSequence line;
    for (auto plies = 1 + random() % 6; plies > 0 && !game.ending(); --plies) {
        const std::vector<Move> moves = game.legal_moves();
        RecordedMove recorded{moves[random() % moves.size()]};
        if (random() % 3 == 0) recorded.mark = "?!";
        if (random() % 3 == 0) recorded.comment = ") } ; ( {";
        while (depth < 3 && random() % 4 == 0)
            recorded.variations.push_back(random_line(game, random, depth + 1));
        game.play(recorded.move);
        line.moves.push_back(std::move(recorded));
    }
    return line;
}

TEST_CASE("random trees of variations read back", "[records]") {
    std::mt19937 random(7);
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Game game(nine(), random_game(nine(), seed, seed % 30).position());
        Record record = record_of(game);
        static_cast<MoveSequence&>(record) = random_line(game, random, 0);
        const std::string written = to_string(nine().board, record);
        INFO(written);
        REQUIRE(first_record(written) == record);
    }
}

}  // namespace
}  // namespace moulin::test
