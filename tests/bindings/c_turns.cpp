#include <moulin/moulin.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "game/variants.hpp"
#include "tests/bindings/c_handles.hpp"
#include "tests/bindings/memory_source.hpp"
#include "tests/support/catch.hpp"

namespace moulin::test::turns {
namespace {

// The 16 points, in reading order.
enum : std::int32_t { a5, c5, e5, b4, c4, d4, a3, b3, d3, e3, b2, c2, d2, a1, c1, e1 };

/// White's a5 closes two mills, and takes any two of b4, d4, b2 and d2.
constexpr const char* before_two_mills = ".WW/B.B/W.../B.B/W.. w 1 1 0";
/// White's c5-c4 leaves one mill and closes another.
constexpr const char* before_shuttle = "WWW/W.W/..../B.B/B.B w 0 0 0";
/// After c5-c4xb2 d2-d3. White wins in 3 plies, and without the ban in 1.
constexpr const char* with_ban = "W.W/WWW/..B./.../B.B w 0 0 1 ban:c4-c5";

DatabaseHandle five_with_house_rules() {
    Rules rules = variant_rules("five");
    rules.captures = Captures::each_mill;
    rules.shuttle = Shuttle::banned;
    return open_folder(solved(rules).folder());
}

GameHandle game_at(const DatabaseHandle& database, const std::string& text) {
    moulin_game* game = nullptr;
    REQUIRE(moulin_game_from_text(database.get(), text.c_str(), &game, nullptr) == MOULIN_OK);
    return {game, moulin_game_free};
}

void take(const GameHandle& game, std::int32_t victim) {
    moulin_turn turn = pending_of(game).turn;
    turn.victims[turn.victim_count++] = victim;
    REQUIRE(moulin_game_step_turn(game.get(), &turn, nullptr) == MOULIN_OK);
}

TEST_CASE("a turn holds a victim for each mill") {
    const DatabaseHandle database = five_with_house_rules();
    const GameHandle game = game_at(database, before_two_mills);
    std::array<moulin_turn, 20> all{};
    std::size_t count = 0;
    REQUIRE(moulin_legal_turns(game.get(), all.data(), all.size(), &count, nullptr) == MOULIN_OK);
    CHECK(count == 7 + 6);  // Seven other points, and two stones of four.
    CHECK(text_of(database, all[0]) == "a5xb4xd4");
    CHECK(all[0].victims[2] == MOULIN_NONE);

    moulin_rated_turn best{};
    moulin_turn first{};
    moulin_turn chosen{};
    REQUIRE(moulin_rate_turns(game.get(), 0, 0, &best, 1, &count, nullptr) == MOULIN_OK);
    REQUIRE(moulin_best_turns(game.get(), &first, 1, &count, nullptr) == MOULIN_OK);
    REQUIRE(moulin_choose_turn(game.get(), MOULIN_LEVEL_BEGINNER, 0, &chosen, nullptr) ==
            MOULIN_OK);
    CHECK((best.reasons & MOULIN_CLOSES_MILL) != 0);
    CHECK(text_of(database, first) == text_of(database, best.turn));
    CHECK((first.victim_count == 2 && chosen.victim_count == 2));

    for (const moulin_turn& bad :
         {turn_of(MOULIN_NONE, a5, {b4}), turn_of(MOULIN_NONE, a5, {b4, d4, b2}),
          turn_of(MOULIN_NONE, a5, {b4, d4, b4}), turn_of(MOULIN_NONE, a5, {b4, 16}),
          moulin_turn{MOULIN_NONE, a5, MOULIN_MAX_VICTIMS + 1, {}, 0, {}}}) {
        CHECK(moulin_game_play_turn(game.get(), &bad, nullptr) == MOULIN_BAD_INPUT);
    }
    const moulin_turn turn = turn_of(MOULIN_NONE, a5, {d2, b4});
    REQUIRE(moulin_game_play_turn(game.get(), &turn, nullptr) == MOULIN_OK);
    CHECK(text_of(database, state_of(game)) == "WWW/..B/W.../B../W.. b 0 1 0");
}

TEST_CASE("the victims of a turn may be chosen one by one") {
    const DatabaseHandle database = five_with_house_rules();
    const GameHandle game = game_at(database, before_two_mills);
    CHECK((pending_of(game).owed == 0 && pending_of(game).turn.to == MOULIN_NONE));
    const moulin_turn bare = turn_of(MOULIN_NONE, a5);
    REQUIRE(moulin_game_step_turn(game.get(), &bare, nullptr) == MOULIN_OK);
    CHECK(pending_of(game).owed == 2);
    const moulin_turn half = turn_of(MOULIN_NONE, a5, {b4});
    CHECK(moulin_game_play_turn(game.get(), &half, nullptr) == MOULIN_BAD_INPUT);
    take(game, b4);
    CHECK(pending_of(game).owed == 1);
    CHECK(pending_of(game).victims == (1U << d4 | 1U << b2 | 1U << d2));
    CHECK(pending_of(game).standing.position.opponent == pending_of(game).victims);

    const GameHandle from_text = game_at(database, "WWW/..B/W.../B.B/W.. w 0 1 0 x");
    for (const GameHandle* each : {&game, &from_text}) {
        take(*each, d2);
        CHECK(text_of(database, state_of(*each)) == "WWW/..B/W.../B../W.. b 0 1 0");
        REQUIRE(moulin_game_undo(each->get(), nullptr) == MOULIN_OK);
    }
    CHECK(text_of(database, state_of(game)) == before_two_mills);
    CHECK(pending_of(from_text).victims == (1U << d4 | 1U << b2 | 1U << d2));
}

TEST_CASE("text completes a pending turn only if it has every victim") {
    const DatabaseHandle database = five_with_house_rules();
    const GameHandle game = game_at(database, before_two_mills);
    const moulin_turn bare = turn_of(MOULIN_NONE, a5);
    REQUIRE(moulin_game_step_turn(game.get(), &bare, nullptr) == MOULIN_OK);
    CHECK(moulin_game_play_text(game.get(), "xb4", nullptr) == MOULIN_BAD_INPUT);
    CHECK(moulin_game_play_text(game.get(), "xb4xd2", nullptr) == MOULIN_OK);
    CHECK(text_of(database, game) == "WWW/..B/W.../B../W.. b 0 1 0");
    CHECK(rated(game).size() == 9);
}

TEST_CASE("a state keeps its ban until it has run out") {
    const DatabaseHandle database = five_with_house_rules();
    const GameHandle game = game_at(database, before_shuttle);
    const moulin_turn shuttle = turn_of(c5, c4, {b2});
    REQUIRE(moulin_game_play_turn(game.get(), &shuttle, nullptr) == MOULIN_OK);
    CHECK((state_of(game).opponent_ban.from == c4 && state_of(game).mover_ban.to == MOULIN_NONE));
    REQUIRE(moulin_game_play_text(game.get(), "d2-d3", nullptr) == MOULIN_OK);
    CHECK(text_of(database, state_of(game)) == with_ban);

    CHECK(rated(game).front().value.distance == 3);
    const moulin_turn back = turn_of(c4, c5, {a1});
    moulin_error error;
    CHECK(moulin_game_play_turn(game.get(), &back, &error) == MOULIN_BAD_INPUT);
    CHECK_THAT(error.message, ContainsSubstring("may not go straight back"));

    std::array<moulin_state, 2> states{};
    std::array<moulin_value, 2> values{};
    REQUIRE(moulin_parse_state(database.get(), with_ban, states.data(), nullptr) == MOULIN_OK);
    states[1] = {states[0].position, no_ban, no_ban, {}};
    REQUIRE(moulin_probe_states(database.get(), states.data(), 2, values.data(), nullptr) ==
            MOULIN_OK);
    CHECK((values[0].distance == 3 && values[1].distance == 1));
    // The least image has the squares swapped, and left and right too.
    REQUIRE(moulin_canonical_state(database.get(), states.data(), &states[1], nullptr) ==
            MOULIN_OK);
    CHECK(text_of(database, states[1]) == "WWW/W.W/B.../B.B/... w 0 0 1 ban:c5-c4");
    moulin_game* copy = nullptr;
    REQUIRE(moulin_game_from_state(database.get(), states.data(), &copy, nullptr) == MOULIN_OK);
    CHECK(text_of(database, state_of({copy, moulin_game_free})) == with_ban);

    for (const moulin_ban ban : {moulin_ban{0, 0}, moulin_ban{c4, MOULIN_NONE}, moulin_ban{c4, 16},
                                 moulin_ban{b4, b3}, moulin_ban{b4, c5}, moulin_ban{a1, c1}}) {
        states[1].mover_ban = ban;
        CHECK(moulin_probe_states(database.get(), &states[1], 1, values.data(), nullptr) ==
              MOULIN_BAD_INPUT);
    }

    REQUIRE(moulin_game_play_text(game.get(), "b4-b3", nullptr) == MOULIN_OK);
    CHECK(text_of(database, game) == "W.W/.WW/.WB./.../B.B b 0 0 2");
}

TEST_CASE("each rule can be read by its key") {
    Rules rules = variant_rules("morabaraba-gar");
    rules.stones.black = 10;
    MemorySource memory(rules);
    const DatabaseHandle database = memory.open();
    const auto rule = [&](const char* key) {
        std::array<char, MOULIN_TEXT_SIZE> text{};
        moulin_error error;
        const bool failed =
            moulin_rule_text(database.get(), key, text.data(), text.size(), &error) != MOULIN_OK;
        return std::string(failed ? error.message : text.data());
    };
    CHECK(rule("stones") == "12:10");
    CHECK(rule("shuttle") == "banned");
    CHECK(rule("captures") == "one");
    CHECK(rule("endgame_limit") == "20");
    CHECK_THAT(rule("shutle"), ContainsSubstring("the keys are stones"));
    CHECK(text_of(database, state_of(new_game(database))).ends_with(" w 12 10 0"));
}

}  // namespace
}  // namespace moulin::test::turns
