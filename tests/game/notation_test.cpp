#include "game/notation.hpp"

#include "game/fen.hpp"
#include "indexing/sector_graph.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string read_back(std::string_view text) {
    return to_string(nine().board, parse_position(nine(), text));
}

TEST_CASE("a position may be written in many ways", "[game]") {
    const std::string expected = ".../.W./.../....B./.../.../... w 8 8 0";
    CHECK(to_string(nine().board, after_moves(nine(), "d6 f4").position()) == expected);
    for (const char* text :
         {".../.W./.../....B./.../.../... w 8 8 0", "....W........B.......... w 8 8",
          " \t.../.w./.../....b./.../.../...\u00A0White 8\t8 \r\n", "…/.W./…/….B./…/…/… W 8 8",
          "********/O*@*****/******** w p p 1 8 1 8 0 0 2",
          "********/O*@*****/******** w p p 1 8 1 8 0 0 0 2",
          "********/O*@*****/******** w r ? 1 8 1 8 0 0 0 0 0 0 00 2",
          "********/o*@*****/******** W N P 1 8 1 8 0 0 0 0 0 0 18446744073709551615 0 2",
          "********/O*@*****/******** w p p 1 8 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes q:new"}) {
        INFO(text);
        CHECK(read_back(text) == expected);
    }
    CHECK(parse_position(
              nine(), "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes") ==
          parse_position(nine(), "..W/.../B../B....W/.../B../..W b 0 0"));
    CHECK(
        parse_position(nine(), "*******@/*****@**/*OOO**@* b m s 3 0 3 0 0 0 17 40").quiet_plies ==
        17);
    // The earliest releases let Black begin, and count Black first.
    CHECK(read_back("********/@*******/******** w p p 1 8 0 9 0 0 1") ==
          ".../.B./.../....../.../.../... w 9 8 0");
}

TEST_CASE("a wrong position is refused with the cause", "[game]") {
    const std::string board = ".../.../.../....../.../.../...";
    const std::string fen = "********/O*@*****/********";
    for (const auto& [text, cause] : Cases{
             {"", "too few fields"},
             {board + " w 9", "too few fields"},
             {board + " w 9 9 0 0", "too many fields"},
             {board + " x 9 9", "must be w or b, not 'x'"},
             {board + " w -1 9", "White's stones in hand must be a number"},
             {board + " w 9 9.0", "Black's stones in hand must be a number"},
             {board + " w 9 9 99999999999", "the quiet plies must be a number"},
             {"... w 9 9", "needs 24 points, but '...' has 3"},
             {std::string(500, 'W') + " w 0 0", "...' has 500"},
             {"..X/.../.../....../.../.../... w 9 9", "W, B or a dot, but at 'X/"},
             {"..../../.../....../.../.../... w 9 9", "there is one after b6"},
             {board + " \x1b[2J 9 9", "not '\uFFFD[2J'"},
             {fen + " w p p 1 8 1 8 0 0 0 0 2", "11, 12, 16 or 17 fields, not 13"},
             {"********/O*@****/********* w p p 1 8 1 8 0 0 0 2", "three groups of 8"},
             {"********/0*@*****/******** w p p 1 8 1 8 0 0 0 2", "but d6 is '0'"},
             {"X*******/O*@*****/******** w p p 1 8 1 8 0 0 0 2", "bars d5"},
             {fen + " w q p 1 8 1 8 0 0 0 2", "phase"},
             {fen + " w p p 2 8 1 8 0 0 0 2",
              "counts 2 white and 1 black stones on the board, but shows 1 and 1"},
             {fen + " w p p 1 8 1 8 0 zero 0 2", "field 10"},
             {fen + " w p r 1 8 1 8 1 0 0 2", "White has no mill"},
             {"******@*/******@O/****O*@O b p r 3 6 3 6 0 2 0 1", "owes '2' captures"},
             {"******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 1", "Black still owes a capture"}}) {
        INFO(text);
        CHECK_THAT(refusal([&wrong = text] { return read_back(wrong); }), ContainsSubstring(cause));
    }
    CHECK_THAT(
        refusal([&] { return parse_position(variant_rules("six"), fen + " w p p 1 5 1 5 0 0 1"); }),
        ContainsSubstring("only the standard 24 points"));
}

TEST_CASE("a FEN is written in each field count", "[game]") {
    const Position position = after_moves(nine(), "d6 f4").position();
    const std::string head = "********/O*@*****/******** w p p 1 8 1 8 ";
    CHECK(to_fen(nine().board, position, 2, 11) == head + "0 0 2");
    CHECK(to_fen(nine().board, position, 2, 12) == head + "0 0 0 2");
    CHECK(to_fen(nine().board, position, 2, 16) == head + "0 0 0 0 0 0 0 2");
    CHECK(to_fen(nine().board, position, 2) == head + "0 0 0 0 0 0 0 0 2");
    CHECK_THROWS_AS(to_fen(nine().board, position, 2, 13), InputError);
}

TEST_CASE("a FEN may stop between a mill and its capture", "[game]") {
    const std::string fen = "******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 0 0 1";
    Situation situation(nine(), parse_setup(nine(), fen));
    CHECK(move_names(situation) == words("xa7 xb6 xd1"));
    CHECK(to_string(nine().board, situation.setup()) == fen);
    CHECK_THAT(refusal([&] { play_moves(situation, "g7"); }),
               ContainsSubstring("its capture comes first; the legal moves are xa7 xb6 xd1"));
    play_moves(situation, "xb6");
    CHECK(to_string(nine().board, situation.setup()) == "W../.../.../BBB.../.../.../.W. w 6 6 0");

    // A capture on the last ply of the move limit still counts.
    const Setup late = parse_setup(nine(), "*******@/*****@**/*OOO**@* w m r 3 0 3 0 1 0 100 60");
    CHECK(move_names(Situation(nine(), late)) == words("xc5 xb2 xa4"));
}

TEST_CASE("positions and moves of random games read back", "[game]") {
    for (const Variant& variant : variants()) {
        const Rules& rules = variant.rules;
        for (unsigned seed = 0; seed < 5; ++seed) {
            Game again(rules);
            const Game game = random_game(rules, seed);
            for (const Move& move : game.moves()) {
                Position position = again.position();
                // No text states a ban that a capture has ended.
                for (const Color color : {Color::white, Color::black})
                    position.ban(color) = ban_in_force(rules.board, position, color);
                INFO(rules.name << ' ' << to_string(rules.board, position));
                REQUIRE(parse_position(rules, to_string(rules.board, position)) == position);
                REQUIRE(parse_move(again, to_string(rules.board, move)) == move);
                again.play(move);
                if (!has_fen(rules.board)) continue;
                for (const int fields : {11, 12, 16, 17}) {
                    if (fields < 16 && (position.has_ban() || move.bans_return)) continue;
                    REQUIRE(parse_position(rules, to_fen(rules.board, position, 1, fields)) ==
                            position);
                    if (move.captures.empty()) continue;
                    const Setup half{position, Move{move.from, move.to, {}, move.bans_return}, 1};
                    Situation read(rules, parse_setup(rules, to_fen(rules.board, half, 1, fields)));
                    play_moves(read, to_string(rules.board, half, move));
                    REQUIRE(to_string(rules.board, read.game.position()) ==
                            to_string(rules.board, again.position()));
                }
            }
        }
    }
}

TEST_CASE("the move that a FEN leaves unsaid starts from counts that can arise", "[game]") {
    for (const char* name : {"nine", "twelve", "lasker"}) {
        const Rules rules = variant_rules(name);
        const SectorGraph graph(rules);
        int captures = 0;
        for (unsigned seed = 0; seed < 100; ++seed) {
            const Game game = random_game(rules, seed, 200);
            for (const Position& position : game.positions()) {
                for (const Move& move : legal_moves(rules, position)) {
                    if (move.captures.empty()) continue;
                    ++captures;
                    const std::string fen =
                        to_fen(rules.board, {position, Move{move.from, move.to}, 1});
                    INFO(name << ' ' << fen);
                    REQUIRE_NOTHROW(graph.check(parse_setup(rules, fen).position));
                    break;
                }
            }
        }
        CHECK(captures > 1000);
    }
}

TEST_CASE("every spelling of a move is read", "[game]") {
    const Game placing = after_moves(nine(), "d6 f4 b6 d2");
    for (const char* text :
         {"f6xd2", "F6XD2", " f6 xd2 ", "f6 x d2", "f6/xd2", "f6-/xd2", "f6×d2", "f6xd2!?",
          "3.f6xd2", "f6xd2#", "6x20", "Place to f6, take d2", "(2,2) -(2,5)"}) {
        INFO(text);
        CHECK(to_string(nine().board, parse_move(placing, text)) == "f6xd2");
    }
    const Game sliding(nine(), stones(nine(), "d6 c5 e5 a7", "g1 b2 f2 b4"));
    for (const char* text :
         {"d6-d5xg1", "d6–d5×g1", "d6 — d5 x g1", "d6 -> d5, take g1", "d6→d5xg1", "5-8x24",
          "(2,1)->(1,1) -(3,4)", "d6-d5xg1 $1 {good} (d6-f6)"}) {
        INFO(text);
        CHECK(to_string(nine().board, parse_move(sliding, text)) == "d6-d5xg1");
    }
    for (const char* text :
         {"1. d6 f4 2. b6 d2 3. f6xd2 d2 *", "d6, f4, b6, d2,\r\nf6\r\nxd2\r\nd2",
          "5 14 4 20 6x20 20 1-0", "1) d6 f4 2: b6 2... d2 3 f6xd2 … d2"}) {
        INFO(text);
        CHECK(to_string(nine().board, after_moves(nine(), text).position()) ==
              ".../WWW/.../....B./.../.B./... w 6 6 0");
    }
}

TEST_CASE("an illegal move is refused with the cause and the legal moves", "[game]") {
    const Game placing = after_moves(nine(), "d6 f4 b6 d2");
    for (const auto& [text, cause] : Cases{{"", "'' is not a move"},
                                           {"dd6", "'dd6' is not a move"},
                                           {"a7 g7", "is not one move"},
                                           {"d4", "the board has no point d4"},
                                           {"25", "the board has no point 25"},
                                           {"f4", "f4 is not empty"},
                                           {"d6-d5", "White still has stones to place"},
                                           {"a7xd2", "it closes no mill"},
                                           {"f6", "must name its capture"},
                                           {"f6xb6", "Black has no stone on b6"},
                                           {"xd2", "no capture is owed"}}) {
        INFO(text);
        const std::string message =
            refusal([&, &wrong = text] { return parse_move(placing, wrong); });
        CHECK_THAT(message, ContainsSubstring(cause));
        CHECK_THAT(message, ContainsSubstring("; the legal moves are a7 d7 g7 f6xf4 f6xd2 c5"));
    }
    for (const auto& [text, cause] :
         Cases{{"d5", "White has no stone left to place"},
               {"g1-d1", "White has no stone on g1"},
               {"d6-a1", "a1 is not next to d6"},
               {"d6-d5xb2", "b2 stands in a mill"},
               {"d6-d5xg1xb2", "no capture is owed"},
               {"d6-d5", "must name its capture"},
               {"d6-f6 4", "'4' is not a move"},
               {"d6-f6, ?, g1-d1", "'?' is not a move"},
               {"d6-f6 ... g1-d1", "'...' is not a move"},
               {"1. d6-f6 g1-d1 2... d1-a1", "d1-a1 is given to Black out of turn"},
               {"d6-f6 {", "a comment among the moves is never closed"},
               {"d6-d5xg1 b2-a1 d5-d6 a1-d1 d6-d5xd1 d2-d3", "the game is over (White wins"}}) {
        INFO(text);
        Game game(nine(), stones(nine(), "d6 c5 e5 a7", "g1 b2 d2 f2"));
        CHECK_THAT(refusal([&, &wrong = text] { play_moves(game, wrong); }),
                   ContainsSubstring(cause));
    }
    CHECK_THAT(refusal([] { return after_moves(variant_rules("three"), "a3 a1 b3 b1 c3xa1"); }),
               ContainsSubstring("nothing is captured"));
}

TEST_CASE("a list that fails has played the moves before the bad one", "[game]") {
    Game game(nine());
    CHECK_THROWS_AS(play_moves(game, "d6 f4 d6 b4"), InputError);
    CHECK(game.moves().size() == 2);
}

}  // namespace
}  // namespace moulin::test
