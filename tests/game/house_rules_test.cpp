// The positions and their moves were worked out on the board, not with the code under test.

#include <string>
#include <utility>
#include <vector>

#include "game/fen.hpp"
#include "game/rules_json.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {
namespace {

// White's d7-d6 leaves the mill a7-d7-g7 and closes b6-d6-f6.
constexpr std::string_view before_shuttle = "WWW/W.W/.../....../B.B/.B./B.B w 0 0";
constexpr std::string_view under_ban = "W.W/WWW/.../.....B/B.B/.B./... w 0 0 1 ban:d6-d7";
constexpr std::string_view under_ban_fen = "***@*@**/OO**@**O/*O@****O w m s 5 0 4 0 0 0 ";
// White's g7 closes a7-d7-g7 and g7-g4-g1. Black's mills b6-d6-f6 and f6-f4-f2 share f6.
constexpr std::string_view before_two_mills = "WW./BBB/.../....BW/.../..B/..W w 3 4";

Situation played(const Rules& rules, std::string_view position, std::string_view moves = "") {
    Situation situation(rules, parse_setup(rules, position));
    play_moves(situation, moves);
    return situation;
}

std::string text_of(const Situation& situation) {
    return standing_text(situation.game.rules().board, situation.setup());
}

TEST_CASE("a shuttle may not go straight back", "[game]") {
    const Rules rules = nine_with("shuttle=banned");
    const Situation banned = played(rules, before_shuttle, "d7-d6xa1 g1-g4");
    CHECK(text_of(banned) == under_ban);
    CHECK(move_names(banned) == words("a7-d7 a7-a4 g7-d7 b6-b4 f6-f4 d6-d5"));
    CHECK(parse_position(rules, under_ban) == banned.game.position());
    CHECK_THAT(refusal([&] { played(rules, under_ban, "d6-d7xd2"); }),
               ContainsSubstring("the stone on d6 has just left the mill at d7"));

    // It lasts for one move, and does not hold where shuttles are allowed.
    CHECK(move_names(played(rules, under_ban, "b6-b4 g4-g1")).contains("d6-d7xd2"));
    CHECK(move_names(played(nine(), before_shuttle, "d7-d6xa1 g1-g4")).contains("d6-d7xd2"));
}

TEST_CASE("only a move from one mill into another brings a ban", "[game]") {
    const Rules rules = nine_with("shuttle=banned");
    const std::string_view one_mill = "WWW/W../.../....../B.B/.B./B.B w 0 0";
    CHECK(text_of(played(rules, one_mill, "d7-d6 g1-g4 d6-d7xa1")) ==
          "WWW/W../.../.....B/B.B/.B./... b 0 0 0");
}

TEST_CASE("a ban ends with the mill that was left, and not with the one that was closed",
          "[game]") {
    const Rules rules = nine_with("shuttle=banned mill_capture=always");
    const std::string_view start = "W.W/WWW/.../....../B.B/.B./B.. b 0 0 0 ban:d6-d7";
    CHECK(text_of(played(rules, start, "d2-d3xa7")) == "..W/WWW/.../....../BBB/.../B.. w 0 0 0");
    CHECK(text_of(played(rules, start, "d2-d3xb6")) ==
          "W.W/.WW/.../....../BBB/.../B.. w 0 0 0 ban:d6-d7");
}

TEST_CASE("a side that is shut in but for its ban can still move into the gap", "[game]") {
    const Rules rules = nine_with("shuttle=banned");
    CHECK(move_names(played(rules, "W.W/WWW/.B./BB..BB/.../.../... w 0 0 1 ban:d6-d7")) ==
          words("a7-d7 g7-d7"));
}

TEST_CASE("a ban that cannot be is refused", "[game]") {
    const std::string start = "W.W/WWW/.../.....B/B.B/.B./... w 0 0 1 ";
    for (const auto& [ban, cause] : std::vector<std::pair<std::string, std::string>>{
             {"ban:d6", "two of the points"},
             {"ban:d5-d7", "no stone stands on d5"},
             {"ban:d6-d5", "White could not close a mill"},
             {"ban:b6-d7", "White could not close a mill"},
             {"ban:d6-d7 ban:d6-d7", "White has one already"}}) {
        CHECK_THAT(refusal([&, &word = ban] { played(nine_with("shuttle=banned"), start + word); }),
                   ContainsSubstring(cause));
    }
    CHECK_THAT(refusal([] { played(nine(), under_ban); }), ContainsSubstring("allow shuttles"));
}

TEST_CASE("a FEN states a ban as the last mill", "[game]") {
    const Rules rules = nine_with("shuttle=banned");
    const Position position = parse_position(rules, under_ban);
    const auto fen = [](std::string_view rest) { return std::string(under_ban_fen).append(rest); };
    // In a FEN's order d7 is point 16 and d6 point 8. Without the tag they count from 8.
    CHECK(to_fen(rules.board, position) == fen("24 16 0 0 0 1 1"));
    CHECK(to_fen(rules.board, position, 1, 16) == fen("24 16 0 0 1 1"));
    CHECK_THAT(refusal([&] { return to_fen(rules.board, position, 1, 12); }),
               ContainsSubstring("cannot state a ban"));
    for (const char* rest : {"24 16 0 0 0 1 1", "24 16 0 0 1 1", "16 8 -1 -1 0 1 1 ids:nodes"}) {
        CHECK(parse_position(rules, fen(rest)) == position);
        CHECK_FALSE(parse_position(nine(), fen(rest)).has_ban());
    }
    // A mill closed from d5, one closed by a placement, and White's points in Black's fields.
    for (const char* rest : {"8 16 0 0 0 1 1", "-1 8 -1 -1 0 1 1 ids:nodes", "0 0 24 16 0 1 1"})
        CHECK_FALSE(parse_position(rules, fen(rest)).has_ban());
    CHECK_THAT(refusal([&] { played(rules, fen("32 16 0 0 0 1 1")); }),
               ContainsSubstring("field 11 of the FEN is a point of the last mill"));

    const std::string owing = "***@*@**/OO**@**O/*O*@*@*O w m r 5 0 5 0 1 0 24 16 0 0 0 0 1";
    CHECK(to_fen(rules.board, played(rules, before_shuttle, "d7-d6").setup()) == owing);
    CHECK(text_of(played(rules, owing, "xa1 g1-g4")) == under_ban);
}

TEST_CASE("each mill takes a stone, chosen as the board then stands", "[game]") {
    const Rules rules = nine_with("captures=each-mill");
    const auto after_g7 = [&](const char* more) {
        return played(rules, before_two_mills, std::string("g7") + more);
    };
    CHECK(after_g7("").legal_moves().size() == 6);  // b6 and d6, f4 and f2, or f6 and any other.
    CHECK(move_names(after_g7("xb6")) == words("xd6"));
    CHECK(move_names(after_g7("xf6")) == words("xb6 xd6 xf4 xf2"));
    CHECK(text_of(after_g7("xf6xb6")) == "WWW/.B./.../....BW/.../..B/..W b 2 4 0");
    CHECK(after_g7("xb6xd6").game.moves() == after_g7(" xd6 xb6").game.moves());
    CHECK_THAT(refusal([&] { after_g7("xb6xf6"); }), ContainsSubstring("f6 stands in a mill"));
    CHECK_THAT(refusal([&] { after_g7("xb6 a1"); }), ContainsSubstring("one is still owed"));
    CHECK(refusal([&] { after_g7("xb6xd6xf6"); }) ==
          "xf6 is one capture too many: g7xb6xd6 closes 2 mills, and each mill takes one stone");
    CHECK_THAT(refusal([&] { return parse_move(played(rules, before_two_mills).game, "g7xb6"); }),
               ContainsSubstring("a capture for each mill"));
}

TEST_CASE("captures stop at two stones, and when none is left to take", "[game]") {
    const Rules rules = nine_with("captures=each-mill");
    const Situation won = played(rules, "WW./.../.../.....W/.../BB./B.W w 1 0", "g7xb2");
    CHECK(won.game.ending() == Ending{Cause::two_stones, Outcome::loss});
    CHECK(text_of(played(rules, "WW./.../.../.....W/.../B../..W w 3 4", "g7xb2")) ==
          "WWW/.../.../.....W/.../.../..W b 2 4 0");
    const Rules guarded = nine_with("captures=each-mill mill_capture=never");
    const std::string_view one_loose = "WW./BBB/.../.....W/.../B../..W w 3 4";
    CHECK_FALSE(played(guarded, one_loose, "g7xb2").pending);
    CHECK_THAT(refusal([&] { played(guarded, one_loose, "g7xb2xb6"); }),
               ContainsSubstring("leaves no stone that may be taken"));
}

TEST_CASE("a position may owe two captures, or the second of two", "[game]") {
    const Rules rules = nine_with("captures=each-mill");
    struct Row {
        std::string moves, text, fen, rest;
    };
    for (const auto& [moves, text, fen, rest] :
         std::vector<Row>{{"g7", "WWW/BBB/.../....BW/.../..B/..W w 2 4 0 xx",
                           "********/@@@@***@/OOOO***O w p r 5 2 5 4 2 0 0 0 0 0 0 0 1", "xb6xd6"},
                          {"g7xb6", "WWW/.BB/.../....BW/.../..B/..W w 2 4 0 x",
                           "********/@@@@****/OOOO***O w p r 5 2 4 4 1 0 0 0 0 0 0 0 1", "xd6"}}) {
        const Situation owing = played(rules, before_two_mills, moves);
        CHECK(text_of(owing) == text);
        CHECK(to_fen(rules.board, owing.setup()) == fen);
        for (const std::string& start : {text, fen}) {
            CHECK(text_of(played(rules, start)) == text);
            CHECK(text_of(played(rules, start, rest)) == "WWW/..B/.../....BW/.../..B/..W b 2 4 0");
        }
    }
    CHECK_THAT(refusal([&] { played(rules, "WWW/BBB/.../....BW/.../..B/... w 2 4 0 xx"); }),
               ContainsSubstring("owes 2 captures"));
}

TEST_CASE("a second capture is read where only a placement leaves room for the first", "[game]") {
    // Sanmill wrote this FEN. Of White's stones, a7, c5 and b4 alone stand outside a mill.
    const Rules rules = changed(variant_rules("twelve"), "captures=each-mill");
    const std::string fen = "@@@O*O*O/@@*O*OO@/@@@OOO*O b p r 10 0 9 0 0 1 0 0 0 0 0 0 15";
    CHECK(move_names(played(rules, fen)) == words("xa7 xc5 xb4"));
}

TEST_CASE("a second capture is not taken for the first of a turn that cannot arise", "[game]") {
    // Sanmill wrote this FEN. Black has lost three stones, the last of them to this turn.
    const Rules rules = nine_with("captures=each-mill");
    const Setup setup = parse_setup(rules, "****O*@@/****O***/***OOO** w p r 5 3 2 4 1 0 0 8");
    CHECK(setup.position.opponent.total() == 7);
    CHECK(move_names(Situation(rules, setup)) == words("xc5 xc4"));
    // The same where the second capture ends the game.
    const Setup last = parse_setup(changed(rules, "stones=9:6"),
                                   "****@*OO/****@***/***@@@** b p r 2 1 5 3 0 1 0 8");
    CHECK(last.position.opponent.total() == 4);
}

TEST_CASE("the endgame limit holds with empty hands and a side at three stones", "[game]") {
    const Rules rules = nine_with("endgame_limit=10 slide_while_placing=on");
    const auto is_drawn = [&](std::string_view position) {
        return played(rules, position).game.ending() == Ending{Cause::move_limit, Outcome::draw};
    };
    CHECK(is_drawn("WW./W../.../....../B.B/.B./B.. w 0 0 10"));
    CHECK(is_drawn("WW./W../.../....../B.B/.B./B.. b 0 0 10"));
    CHECK_FALSE(is_drawn("WW./W../.../....../B.B/.B./B.. w 0 0 9"));
    CHECK_FALSE(is_drawn("WW./W../.../....../B.B/.B./B.. w 0 1 10"));
    CHECK_FALSE(is_drawn("WW./W.W/.../....../B.B/.B./B.. w 0 0 99"));
    CHECK(
        played(nine_with("endgame_limit=10 move_limit=5"), "WW./W../.../....../B.B/.B./B.. w 0 0 5")
            .game.ending());
}

TEST_CASE("a side flies at four stones, or only with an empty hand", "[game]") {
    const auto flies = [](std::string_view rules, std::string_view position) {
        return move_names(played(nine_with(rules), position)).contains("a7-g1");
    };
    const std::string_view four = "WW./W.W/.../....../B.B/.B./B.. w 0 0";
    CHECK(flies("fly_at=4", four));
    CHECK_FALSE(flies("fly_at=3", four));
    CHECK_FALSE(flies("fly_at=4", "WW./W.W/W../....../B.B/.B./B.. w 0 0"));
    const std::string_view holding = "W../W../.../....../B.B/.B./B.. w 1 1";
    CHECK(flies("slide_while_placing=on", holding));
    CHECK_FALSE(flies("slide_while_placing=on fly_while_placing=off", holding));
}

TEST_CASE("under a handicap one side slides while the other places", "[game]") {
    const Rules rules = nine_with("stones=5:3 flying=off");
    CHECK(to_string(rules.board, start_position(rules, Color::black)) ==
          ".../.../.../....../.../.../... b 5 3 0");
    const Situation black_slides(after_moves(rules, "a7 a1 g7 g1 b6 c3 f6"));
    CHECK(move_names(black_slides) == words("a1-a4 a1-d1 g1-d1 g1-g4 c3-c4 c3-d3"));
    CHECK(text_of(Situation(after_moves(rules, "a7 a1 g7 g1 b6 c3 f6 c3-c4 e5"))) ==
          "W.W/W.W/..W/..B.../.../.../B.B b 0 0 0");
}

TEST_CASE("a board file states the house rules", "[game]") {
    const auto read = [](const std::string& members) {
        return parse_rules(R"({"points": "a1 b1 c1 a2", "lines": ["a1-b1-c1", "a1-a2"], )" +
                           members + "}");
    };
    const Rules rules = read(R"("stones": [5, 3], "captures": "each-mill", "shuttle": "banned",
                                "endgame_limit": 10, "fly_at": 4, "fly_while_placing": false)");
    CHECK(describe(rules) ==
          "5 stones for White and 3 for Black, flying, a full board loses, a move limit of 100 "
          "plies, a capture for each mill, shuttles banned, an endgame limit of 10 plies, flying "
          "begins at 4 stones, flying only with an empty hand");
    CHECK(parse_rules(to_json(rules)) == rules);
    CHECK(read(R"("stones": [4, 4])") == read(R"("stones": 4)"));
    for (const auto& [members, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"("stones": [5, 4, 3])", "a list of White's and Black's"},
             {R"("stones": [5, 2])", "from 3 to 15"},
             {R"("stones": 3, "fly_at": 5)", "from 3 to 4"},
             {R"("stones": 3, "shuttle": "banned", "mill_capture": "never")", "cannot be banned"},
             {R"("stones": 3, "endgame_limit": 10, "distance": "end")", "no endgame limit"}}) {
        CHECK_THAT(refusal([&, &wrong = members] { return read(wrong); }),
                   ContainsSubstring(cause));
    }
}

}  // namespace
}  // namespace moulin::test
