#include <moulin/moulin.h>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "game/variants.hpp"
#include "tests/bindings/c_handles.hpp"
#include "tests/bindings/memory_source.hpp"
#include "tests/support/catch.hpp"

using namespace moulin::test;

namespace {

using Texts = std::set<std::string>;

/// White may fly f6-g7, and take any of b2, f2 and a1, which are the points 18, 20 and 21.
constexpr const char* before_mill = "WW./..W/.../....../.../B.B/B.. w 0 0 0";
constexpr moulin_turn closing = turn_of(5, 2);
constexpr std::uint32_t black_stones = 1U << 18 | 1U << 20 | 1U << 21;

GameHandle game_after(const DatabaseHandle& database, const std::string& start, const char* moves) {
    moulin_game* game = nullptr;
    REQUIRE((start.empty() ? moulin_game_new(database.get(), nullptr, &game, nullptr)
                           : moulin_game_from_text(database.get(), start.c_str(), &game,
                                                   nullptr)) == MOULIN_OK);
    GameHandle handle(game, moulin_game_free);
    if (*moves != '\0') REQUIRE(moulin_game_play_text(game, moves, nullptr) == MOULIN_OK);
    return handle;
}

std::vector<moulin_turn> legal(const GameHandle& game) {
    std::size_t count = 0;
    REQUIRE(moulin_legal_turns(game.get(), nullptr, 0, &count, nullptr) == MOULIN_OK);
    std::vector<moulin_turn> moves(count);
    REQUIRE(moulin_legal_turns(game.get(), moves.data(), count, &count, nullptr) == MOULIN_OK);
    return moves;
}

std::size_t leaves(const GameHandle& game, int depth) {
    if (depth == 1) return legal(game).size();
    std::size_t total = 0;
    for (const moulin_turn& move : legal(game)) {
        REQUIRE(moulin_game_play_turn(game.get(), &move, nullptr) == MOULIN_OK);
        total += leaves(game, depth - 1);
        REQUIRE(moulin_game_undo(game.get(), nullptr) == MOULIN_OK);
    }
    return total;
}

/// What the level plays with any of 40 seeds.
Texts choices(const DatabaseHandle& database, const GameHandle& game, int level) {
    Texts chosen;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        moulin_turn move{};
        moulin_turn again{};
        REQUIRE(moulin_choose_turn(game.get(), level, seed, &move, nullptr) == MOULIN_OK);
        REQUIRE(moulin_choose_turn(game.get(), level, seed, &again, nullptr) == MOULIN_OK);
        CHECK(text_of(database, move) == text_of(database, again));
        chosen.insert(text_of(database, move));
    }
    return chosen;
}

}  // namespace

TEST_CASE("legal moves need only the manifest, and agree with counts made by hand") {
    const auto [variant, moves, depth, count] =
        GENERATE(table<const char*, const char*, int, std::size_t>({
            {"nine", "", 3, 24 * 23 * 22},
            {"nine", "a7 b6 d7 d6 a4 f6xa4", 1, 18 + 3},  // g7 takes any of three in a mill.
            {"lasker", "a7 g1", 1, 22 + 2},               // a7 may slide two ways.
            {"three", "a1 a2 b1 b2 c1", 1, 0},
        }));
    MemorySource memory(moulin::variant_rules(variant));
    CHECK(leaves(game_after(memory.open(), "", moves), depth) == count);
}

TEST_CASE("each way of ending has its cause and its winner") {
    const std::string shuffle = "a7-a4 b2-b4 a4-a7 b4-b2 ";
    const auto [variant, start, moves, cause,
                winner] = GENERATE_COPY(table<const char*, const char*, std::string, int, int>({
        {"nine", "", "", MOULIN_NOT_ENDED, MOULIN_NONE},
        {"nine", before_mill, "f6-g7xa1", MOULIN_ENDED_TWO_STONES, MOULIN_WHITE},
        {"three", "", "a1 a2 b1 b2 c3 c2", MOULIN_ENDED_MILL, MOULIN_BLACK},
        {"nine", "BBB/.W./.../BW...W/.../.../W.. b 0 0", "", MOULIN_ENDED_BLOCKED, MOULIN_WHITE},
        {"twelve", "WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0", "", MOULIN_ENDED_FULL_BOARD,
         MOULIN_NONE},
        {"nine", "WW./..W/.../....../.../B.B/B.. w 0 0 98", "a7-a4", MOULIN_NOT_ENDED, MOULIN_NONE},
        {"nine", "WW./..W/.../....../.../B.B/B.. w 0 0 99", "a7-a4", MOULIN_ENDED_MOVE_LIMIT,
         MOULIN_NONE},
        {"nine", before_mill, shuffle, MOULIN_NOT_ENDED, MOULIN_NONE},
        {"nine", before_mill, shuffle + shuffle, MOULIN_ENDED_REPETITION, MOULIN_NONE},
    }));
    CAPTURE(variant, start, moves);
    MemorySource memory(moulin::variant_rules(variant));
    const GameHandle game = game_after(memory.open(), start, moves.c_str());
    moulin_ending ending{};
    REQUIRE(moulin_game_ending(game.get(), &ending, nullptr) == MOULIN_OK);
    CHECK(ending.cause == cause);
    CHECK(ending.winner == winner);
    moulin_turn move{};
    CHECK(legal(game).empty() == (cause != MOULIN_NOT_ENDED));
    CHECK(moulin_choose_turn(game.get(), MOULIN_LEVEL_EASY, 0, &move, nullptr) ==
          (cause == MOULIN_NOT_ENDED ? MOULIN_OK : MOULIN_BAD_INPUT));
}

TEST_CASE("a step stops between a mill and its capture") {
    const DatabaseHandle database = open_folder(three_against_three());
    const GameHandle game = game_after(database, before_mill, "");
    CHECK(moulin_game_play_turn(game.get(), &closing, nullptr) == MOULIN_BAD_INPUT);
    CHECK(moulin_game_play_text(game.get(), "f6-g7", nullptr) == MOULIN_BAD_INPUT);
    CHECK(pending_of(game).victims == 0);
    CHECK(pending_of(game).turn.to == MOULIN_NONE);

    REQUIRE(moulin_game_step_turn(game.get(), &closing, nullptr) == MOULIN_OK);
    const moulin_pending_turn pending = pending_of(game);
    CHECK(pending.victims == black_stones);
    CHECK(text_of(database, pending.turn) == "f6-g7");
    CHECK(pending.standing.position.mover == 0b111);
    CHECK(pending.standing.position.to_move == MOULIN_WHITE);
    Texts open;
    for (const moulin_turn& move : legal(game)) open.insert(text_of(database, move));
    CHECK(open == Texts{"f6-g7xb2", "f6-g7xf2", "f6-g7xa1"});
    CHECK(rated(game).size() == 3);

    const moulin_turn another = turn_of(0, 9);
    const moulin_turn own_stone = turn_of(5, 2, {0});
    for (const moulin_turn& move : {another, closing, own_stone}) {
        CHECK(moulin_game_play_turn(game.get(), &move, nullptr) == MOULIN_BAD_INPUT);
        CHECK(moulin_game_step_turn(game.get(), &move, nullptr) == MOULIN_BAD_INPUT);
    }
    moulin_turn chosen{};
    REQUIRE(moulin_choose_turn(game.get(), MOULIN_LEVEL_EASY, 0, &chosen, nullptr) == MOULIN_OK);
    CHECK(open.contains(text_of(database, chosen)));
    CHECK(pending_of(game).victims == black_stones);

    const moulin_turn whole = turn_of(5, 2, {21});
    const auto finish = GENERATE(&moulin_game_play_turn, &moulin_game_step_turn);
    if (GENERATE(true, false)) {
        REQUIRE(finish(game.get(), &whole, nullptr) == MOULIN_OK);
        CHECK(text_of(database, game) == "WWW/.../.../....../.../B.B/... b 0 0 0");
        CHECK(pending_of(game).victims == 0);
    }
    CHECK(moulin_game_undo(game.get(), nullptr) == MOULIN_OK);
    CHECK(pending_of(game).victims == 0);
    CHECK(text_of(database, game) == before_mill);
    CHECK(moulin_game_undo(game.get(), nullptr) == MOULIN_BAD_INPUT);
}

TEST_CASE("a stone in a mill is no victim while another is loose") {
    MemorySource memory(moulin::variant_rules("nine"));
    const GameHandle game = game_after(memory.open(), "", "a7 b6 d7 d6 a4 f6xa4 a1 d2");
    const moulin_turn g7 = turn_of(MOULIN_NONE, 2);
    REQUIRE(moulin_game_step_turn(game.get(), &g7, nullptr) == MOULIN_OK);
    CHECK(pending_of(game).victims == 1U << 19);
    CHECK(pending_of(game).standing.position.hand_mover == 4);
}

TEST_CASE("a game may begin with a capture owed, which is never taken back") {
    const DatabaseHandle database = open_folder(three_against_three());
    const GameHandle game = game_after(database, "WWW/.../.../....../.../B.B/B.. w 0 0 0 x", "");
    moulin_value value{};
    REQUIRE(moulin_game_probe(game.get(), &value, nullptr) == MOULIN_OK);
    CHECK(value.outcome == MOULIN_WIN);
    CHECK(value.distance == 1);
    CHECK(moulin_game_undo(game.get(), nullptr) == MOULIN_BAD_INPUT);

    REQUIRE(moulin_game_play_text(game.get(), "xf2", nullptr) == MOULIN_OK);
    CHECK(text_of(database, game) == "WWW/.../.../....../.../B../B.. b 0 0 0");
    CHECK(moulin_game_undo(game.get(), nullptr) == MOULIN_OK);
    CHECK(pending_of(game).victims == black_stones);
    CHECK(pending_of(game).standing.position.mover == 0b111);
}

TEST_CASE("the searching levels see as far as they say, with no lookup") {
    MemorySource memory(moulin::variant_rules("nine"));
    const DatabaseHandle database = memory.open();
    const GameHandle can_close = game_after(database, "", "a7 b2 d7 e5");
    CHECK(choices(database, can_close, MOULIN_LEVEL_BEGINNER) == Texts{"g7xb2", "g7xe5"});
    const GameHandle must_block = game_after(database, "", "a7 b2 d7");
    CHECK(choices(database, must_block, MOULIN_LEVEL_BEGINNER).size() > 1);
    CHECK(choices(database, must_block, MOULIN_LEVEL_EASY) == Texts{"g7"});

    // Two moves each open two lines, and so win in three plies, which two cannot see.
    const GameHandle endgame = new_game(database, &flying_win);
    moulin_turn move{};
    REQUIRE(moulin_choose_turn(endgame.get(), MOULIN_LEVEL_MEDIUM, 0, &move, nullptr) == MOULIN_OK);
    CHECK(choices(database, endgame, MOULIN_LEVEL_EASY).size() > 2);
    CHECK(Texts{"b2-c4", "c5-b4"}.contains(text_of(database, move)));
    CHECK(move.exact == 0);

    // With no sector, the perfect level searches, and says whether that has proved its move.
    REQUIRE(moulin_choose_turn(endgame.get(), MOULIN_LEVEL_PERFECT, 0, &move, nullptr) ==
            MOULIN_OK);
    CHECK(move.exact == 1);
    REQUIRE(moulin_choose_turn(must_block.get(), MOULIN_LEVEL_PERFECT, 0, &move, nullptr) ==
            MOULIN_OK);
    CHECK((text_of(database, move) == "g7" && move.exact == 0));
}

TEST_CASE("the perfect level plays the one winning move, and needs distances") {
    const DatabaseHandle database = three_to_the_end();
    CHECK(choices(database, new_game(database), MOULIN_LEVEL_PERFECT) == Texts{"b2"});
    CHECK(choices(database, new_game(database), MOULIN_LEVEL_HARD).contains("b2"));

    moulin::Rules rules = moulin::variant_rules("three");
    rules.move_limit.reset();
    MemorySource values_only(rules, false);
    const GameHandle game = new_game(values_only.open());
    moulin_turn move{};
    for (const int level : {MOULIN_LEVEL_HARD, MOULIN_LEVEL_PERFECT}) {
        CHECK(moulin_choose_turn(game.get(), level, 0, &move, nullptr) == MOULIN_NO_DISTANCES);
    }
}

TEST_CASE("the calls for apps refuse bad arguments") {
    const DatabaseHandle database = three_to_the_end();
    const GameHandle game = new_game(database);
    moulin_turn move = turn_of(MOULIN_NONE, 9);
    moulin_game* none = nullptr;
    std::size_t count = 0;
    const std::vector<moulin_status> statuses{
        moulin_game_from_text(database.get(), nullptr, &none, nullptr),
        moulin_game_from_text(database.get(), "mill", &none, nullptr),
        moulin_game_from_text(database.get(), ".../.../... w 2 2", &none, nullptr),
        moulin_game_step_turn(game.get(), &move, nullptr),
        moulin_game_step_turn(game.get(), nullptr, nullptr),
        moulin_game_pending_turn(game.get(), nullptr, nullptr),
        moulin_game_ending(game.get(), nullptr, nullptr),
        moulin_choose_turn(game.get(), -1, 0, &move, nullptr),
        moulin_choose_turn(game.get(), 5, 0, &move, nullptr),
        moulin_choose_turn(game.get(), 0, 0, nullptr, nullptr),
        moulin_legal_turns(nullptr, nullptr, 0, &count, nullptr),
        moulin_legal_turns(game.get(), nullptr, 1, &count, nullptr),
        moulin_legal_turns(game.get(), &move, 1, nullptr, nullptr),
    };
    CHECK(statuses == std::vector(statuses.size(), MOULIN_BAD_INPUT));
}
