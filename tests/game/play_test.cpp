#include <fstream>

#include "game/fen.hpp"
#include "game/moves.hpp"
#include "game/words.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {
namespace {

std::set<std::string> moves_in(const Rules& rules, const Position& position) {
    return move_names(Situation(Game(rules, position)));
}

std::string ending_of(const Game& game) {
    return game.ending() ? describe(*game.ending(), game.position().to_move) : "not over";
}

std::set<std::string> victims_of(const Rules& rules, const Position& position,
                                 const std::string& move) {
    Situation situation(Game(rules, position));
    play_moves(situation, move);
    return situation.pending ? move_names(situation) : words("none");
}

TEST_CASE("perft from the start agrees with an independent count", "[game]") {
    const std::vector<std::uint64_t> leaves = {1, 24, 552, 12144, 255024, 5140800};
    for (int depth = 0; depth < std::ssize(leaves); ++depth) {
        CHECK(perft(nine(), start_position(nine()), depth) == leaves[depth]);
    }
    // Sanmill's count: after two plies a stone may slide instead.
    const Rules lasker = variant_rules("lasker");
    CHECK(perft(lasker, start_position(lasker), 3) == 13552);
    // Tic-tac-toe's well-known counts hold until a side runs out of stones.
    const Rules four = variant_rules("four");
    CHECK(perft(four, start_position(four), 6) == 54720);
    CHECK(perft(four, start_position(four), 8) == 200448);
}

TEST_CASE("perft agrees at depths 6 and 7", "[game][.slow]") {
    CHECK(perft(nine(), start_position(nine()), 6) == 99274176);
    CHECK(perft(nine(), start_position(nine()), 7) == 1873562112);
}

TEST_CASE("a mill protects its stones as the rules say", "[game]") {
    Rules rules = nine();
    const Position one_loose = stones(rules, "a7 d7 g4 a1", "b6 d6 f6 d2");
    const Position none_loose = stones(rules, "a7 d7 g4 a1", "b6 d6 f6");
    CHECK(victims_of(rules, one_loose, "g4-g7") == words("xd2"));
    CHECK(victims_of(rules, none_loose, "g4-g7") == words("xb6 xd6 xf6"));
    CHECK(after_moves(rules, "a7 b6 d7 d6 a4 f6xa4").legal_moves().size() == 21);

    rules.mill_capture = MillCapture::never;
    CHECK(victims_of(rules, one_loose, "g4-g7") == words("xd2"));
    CHECK(victims_of(rules, none_loose, "g4-g7") == words("none"));
    rules.mill_capture = MillCapture::always;
    CHECK(victims_of(rules, one_loose, "g4-g7") == words("xb6 xd6 xf6 xd2"));
}

TEST_CASE("a mill closes only where the stone arrives", "[game]") {
    // Sliding along the line leaves a gap behind.
    CHECK(victims_of(nine(), stones(nine(), "a7 d7 c3 e3", "b6 b2 f2"), "d7-g7") == words("none"));
    const Game twice = after_moves(nine(), "a7 b6 d7 d6 g4 b2 g1 d2 g7xb6");
    CHECK(twice.position().side(Color::black).stones.size() == 3);
    CHECK(twice.position().to_move == Color::black);

    Position alone = start_position(nine());
    alone.mover = {stones(nine(), "a7 d7", "").mover.stones, 7};
    CHECK(victims_of(nine(), alone, "g7") == words("none"));
}

TEST_CASE("only a side with three stones flies", "[game]") {
    Rules rules = nine();
    CHECK(moves_in(rules, stones(rules, "a7 g1 c3 e5", "d7 g4 d3 d5")) ==
          words("a7-a4 g1-d1 c3-c4 e5-e4"));
    const Position three = stones(rules, "a7 g1 c3", "d7 g4 d3");
    CHECK(moves_in(rules, three).size() == 3 * 18);
    rules.flying = false;
    CHECK(moves_in(rules, three) == words("a7-a4 g1-d1 c3-c4"));
}

TEST_CASE("in Lasker Morris the hand counts towards flying", "[game]") {
    const Rules lasker = variant_rules("lasker");
    Position position = stones(lasker, "a7", "b2 f2 e5");
    position.mover.in_hand = 2;
    CHECK(moves_in(lasker, position).size() == 20 + 20);
    position.mover.in_hand = 3;
    CHECK(moves_in(lasker, position).size() == 20 + 2);
}

TEST_CASE("the first mill wins without a capture", "[game]") {
    const Game game = after_moves(variant_rules("three"), "a3 a1 b2 b1 c3 c1");
    CHECK(game.moves().back().captures.empty());
    CHECK(ending_of(game) == "Black wins: the first mill is closed");
    CHECK(game.legal_moves().empty());
}

TEST_CASE("the stones alone can end a game", "[game]") {
    const auto ending = [](const Rules& rules, const Position& position) {
        return ending_of(Game(rules, position));
    };
    CHECK(ending(nine(), stones(nine(), "a7 g1", "b6 b2 f2")) ==
          "Black wins: White has two stones left");
    CHECK(ending(nine(), stones(nine(), "b6 b2 f2", "a7 g1")) ==
          "White wins: Black has two stones left");
    CHECK(ending(nine(), stones(nine(), "a7 g7 a1 g1", "d7 a4 g4 d1")) ==
          "Black wins: White cannot move");
    CHECK(ending(nine(), stones(nine(), "a7 g7 a1", "d7 a4 g4 d1")) == "not over");

    Rules twelve = variant_rules("twelve");
    const Position full = parse_position(twelve, "WBW/BWB/WBW/BWBBWB/WBW/BWB/WBW w 0 0");
    CHECK(ending(twelve, full) == "Draw: the board is full");
    twelve.full_board = FullBoard::loss;
    CHECK(ending(twelve, full) == "Black wins: the board is full");
}

TEST_CASE("the move limit draws, unless the last ply captures or blocks", "[game]") {
    const auto on_last_ply = [](const Rules& rules, const char* white, const char* black,
                                const char* move) {
        Position position = stones(rules, white, black);
        position.quiet_plies = 99;
        Game game(rules, position);
        play_moves(game, move);
        return ending_of(game);
    };
    CHECK(on_last_ply(nine(), "a7 d7 g4 a1", "b6 b2 f2 e5", "a1-d1") ==
          "Draw: the move limit is reached");
    CHECK(on_last_ply(nine(), "a7 d7 g4 a1", "b6 b2 f2 e5", "g4-g7xb6") == "not over");
    CHECK(on_last_ply(nine(), "d7 a4 g4 d2", "a7 g7 a1 g1", "d2-d1") ==
          "White wins: Black cannot move");
    Rules unlimited = nine();
    unlimited.move_limit.reset();
    CHECK(on_last_ply(unlimited, "a7 d7 g4 a1", "b6 b2 f2 e5", "a1-d1") == "not over");
}

TEST_CASE("a placement restarts the quiet plies, and a slide does not", "[game]") {
    Game game = after_moves(variant_rules("lasker"), "a7 g1 a7-d7 g1-d1");
    CHECK(game.position().quiet_plies == 2);
    play_moves(game, "b6");
    CHECK(game.position().quiet_plies == 0);
}

TEST_CASE("the third occurrence draws, and undo takes it back", "[game]") {
    Game game(nine(), stones(nine(), "a7 g1 c3 e5", "b6 b2 f2 d5"));
    play_moves(game, "a7-a4 b6-b4 a4-a7 b4-b6 a7-a4 b6-b4 a4-a7");
    CHECK(game.occurrences(game.position()) == 2);
    CHECK(ending_of(game) == "not over");
    const Move again = parse_move(game, "b4-b6");
    game.play(again);
    CHECK(ending_of(game) == "Draw: the position stands for the third time");
    CHECK(refusal([&] { game.play(game.moves()[0]); }) == "the game is over");
    game.undo();
    CHECK(ending_of(game) == "not over");
    CHECK(game.moves().size() == 7);
    CHECK(refusal([&] { game.play(game.moves()[0]); }) == "the move is not legal");
}

TEST_CASE("a repetition is remembered until a placement or capture, or an undo", "[game]") {
    Game game = after_moves(variant_rules("lasker"), "a7 g1 a7-d7 g1-d1 d7-a7");
    CHECK(game.repeated().empty());
    play_moves(game, "d1-g1 a7-a4");
    CHECK_FALSE(game.repeated().empty());
    play_moves(game, "b6");
    CHECK(game.repeated().empty());
    game.undo();
    game.undo();
    CHECK_FALSE(game.repeated().empty());
    game.undo();
    CHECK(game.repeated().empty());
}

TEST_CASE("the count of quiet plies stops at the most that can be read", "[game]") {
    Position position = stones(nine(), "a7 g1 c3 e5", "b6 b2 f2 d5");
    position.quiet_plies = max_quiet_plies;
    const Position next = after(position, legal_moves(nine(), position).front());
    CHECK(parse_position(nine(), to_string(nine().board, next)).quiet_plies == max_quiet_plies);
}

TEST_CASE("a move's value counts the move itself", "[game]") {
    const Move slide{Point{0}, Point{1}};
    const Move capture = slide.taking(Point{2});
    const Position any;
    CHECK(value_of_move(nine(), any, slide, {Outcome::loss, 99}) == Value{Outcome::win, 100});
    CHECK(value_of_move(nine(), any, slide, {Outcome::loss, 100}) == Value{});
    CHECK(value_of_move(nine(), any, capture, {Outcome::win, 100}) == Value{Outcome::loss, 1});
    Rules to_the_end = nine();
    to_the_end.move_limit.reset();
    to_the_end.metric = Metric::end;
    CHECK(value_of_move(to_the_end, any, capture, {Outcome::win, 101}) ==
          Value{Outcome::loss, 102});
}

TEST_CASE("legal moves agree with those of Sanmill's engine", "[game]") {
    const auto data = reference_data();
    if (!data) return;
    for (const auto& [name, expected_rows] :
         {std::pair("nine", 1000), {"twelve", 796}, {"lasker", 1000}}) {
        const Rules rules = variant_rules(name);
        std::ifstream file(*data / "legal-moves" / (std::string(name) + ".tsv"));
        std::string row;
        std::getline(file, row);
        int rows = 0;
        for (; std::getline(file, row); ++rows) {
            CAPTURE(name, row);
            const std::string fen = row.substr(0, row.find('\t'));
            const Setup setup = parse_setup(rules, fen);
            // Sanmill lists a move that closes a mill once, without its capture.
            std::set<std::string> actions;
            for (const std::string& move : move_names(Situation(rules, setup))) {
                actions.insert(move.substr(0, move.find('x', 1)));
            }
            REQUIRE(actions == words(std::string_view(row).substr(fen.size())));
            REQUIRE(to_fen(rules.board, setup).substr(0, 28) == fen.substr(0, 28));
        }
        CHECK(rows == expected_rows);
    }
}

}  // namespace
}  // namespace moulin::test
