#include <moulin/moulin.h>

#include <array>
#include <set>

#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "tests/bindings/c_handles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

using namespace moulin::test;

TEST_CASE("the C API rates the first moves of three men's morris as published") {
    const DatabaseHandle database = three_to_the_end();
    const GameHandle game = new_game(database);
    const auto moves = rated(game);
    REQUIRE(moves.size() == 9);
    CHECK(text_of(database, moves[0].turn) == "b2");
    CHECK(moves[0].value.distance == 9);
    CHECK(moves[0].reasons == MOULIN_ONLY_MOVE);
    CHECK(moves[0].traps < 0);
    for (const moulin_rated_turn& each : moves) {
        const int to = each.turn.to;
        const bool corner = to % 2 == 0;
        CHECK(each.value.outcome == (to == 4 ? MOULIN_WIN : corner ? MOULIN_DRAW : MOULIN_LOSS));
        CHECK((each.value.distance == MOULIN_NONE) == (each.value.outcome == MOULIN_DRAW));
        CHECK(each.turn.from == MOULIN_NONE);
        CHECK(each.turn.victim_count == 0);
        CHECK((each.forced == MOULIN_NONE && each.gain == MOULIN_NONE));
    }

    CHECK(rated(game, MOULIN_RATE_TRAPS)[0].traps == 0);
    std::set<int> second_best;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CHECK(rated(game, 0, seed)[1].turn.to == moves[1].turn.to);
        second_best.insert(rated(game, MOULIN_RATE_SHUFFLE, seed)[1].turn.to);
    }
    CHECK(second_best.size() > 1);
}

TEST_CASE("a game's horizon and budget bound the search for forced gains") {
    // With distance to capture, placements have no distance. The game takes 9 plies.
    const DatabaseHandle database = open_folder(solved(moulin::variant_rules("three")).folder());
    const GameHandle game = new_game(database);
    const auto line_length = [&] {
        std::size_t count = 0;
        REQUIRE(moulin_best_turns(game.get(), nullptr, 0, &count, nullptr) == MOULIN_OK);
        return count;
    };
    CHECK(rated(game).front().forced == MOULIN_NONE);
    CHECK(line_length() == 9);

    REQUIRE(moulin_game_set_search(game.get(), 9, MOULIN_NONE, nullptr) == MOULIN_OK);
    const moulin_rated_turn best = rated(game).front();
    CHECK((best.forced == 9 && best.gain == MOULIN_GAIN_GAME && best.cut_short == 0));

    REQUIRE(moulin_game_set_search(game.get(), 9, 0, nullptr) == MOULIN_OK);
    const moulin_rated_turn cut = rated(game).front();
    CHECK((cut.value.outcome == MOULIN_WIN && cut.forced == MOULIN_NONE && cut.cut_short == 1));
    CHECK(line_length() < 9);
}

TEST_CASE("a list is cut to the room that the caller gives") {
    const GameHandle game = new_game(three_to_the_end());
    std::array<moulin_turn, 3> line{};
    line[2].to = 77;
    std::size_t count = 0;
    CHECK(moulin_best_turns(game.get(), line.data(), 2, &count, nullptr) == MOULIN_OK);
    CHECK(count == 9);
    CHECK(line[0].to == 4);
    CHECK(line[2].to == 77);
}

TEST_CASE("a game outlives its database's handle, and its best line ends it") {
    const GameHandle game = new_game(open_folder(three_against_three()), &flying_win);
    std::array<moulin_turn, 3> line{};
    std::size_t count = 0;
    REQUIRE(moulin_best_turns(game.get(), line.data(), line.size(), &count, nullptr) == MOULIN_OK);
    REQUIRE(count == 3);
    CHECK(line[2].victim_count == 1);
    for (const auto& move : line)
        REQUIRE(moulin_game_play_turn(game.get(), &move, nullptr) == MOULIN_OK);

    moulin_value value{};
    CHECK(moulin_game_probe(game.get(), &value, nullptr) == MOULIN_OK);
    CHECK(value.outcome == MOULIN_LOSS);
    CHECK(value.distance == 0);
    CHECK(rated(game).empty());
}

TEST_CASE("moves given as text are played all or not at all") {
    const DatabaseHandle database = three_to_the_end();
    const GameHandle game = new_game(database);
    moulin_error error{};
    CHECK(moulin_game_undo(game.get(), &error) == MOULIN_BAD_INPUT);
    CHECK(moulin_game_play_text(game.get(), "b2 a3 b2", &error) == MOULIN_BAD_INPUT);
    CHECK(error.status == MOULIN_BAD_INPUT);
    CHECK_THAT(error.message, ContainsSubstring("b2"));
    CHECK(text_of(database, game) == ".../.../... w 3 3 0");

    CHECK(moulin_game_play_text(game.get(), "b2 a3", &error) == MOULIN_OK);
    CHECK(error.status == MOULIN_OK);
    CHECK(text_of(database, game) == "B../.W./... w 2 2 0");
    CHECK(moulin_game_undo(game.get(), &error) == MOULIN_OK);
    CHECK(text_of(database, game) == ".../.W./... b 2 3 0");
}

TEST_CASE("probes read FEN and honour the quiet plies") {
    const DatabaseHandle database = open_folder(three_against_three());
    CHECK(moulin::parse_rules(moulin_rules_json(database.get())) == moulin::variant_rules("nine"));

    std::array<moulin_state, 3> positions{{{}, flying_win, flying_win}};
    const char* fen = "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
    REQUIRE(moulin_parse_state(database.get(), fen, positions.data(), nullptr) == MOULIN_OK);
    CHECK(positions[0].position.mover == flying_win.position.mover);
    CHECK(positions[0].position.to_move == MOULIN_BLACK);
    positions[1].position.quiet_plies = 97;
    positions[2].position.quiet_plies = 98;

    std::array<moulin_value, 3> values{};
    REQUIRE(moulin_probe_states(database.get(), positions.data(), 3, values.data(), nullptr) ==
            MOULIN_OK);
    CHECK(values[0].distance == 3);
    CHECK(values[1].outcome == MOULIN_WIN);
    CHECK(values[1].spoilt.cause == 0);
    CHECK(values[2].outcome == MOULIN_DRAW);
    const moulin_spoilt spoilt = values[2].spoilt;
    CHECK((spoilt.cause == MOULIN_ENDED_MOVE_LIMIT && spoilt.proved == 1));
    CHECK((spoilt.outcome == MOULIN_WIN && spoilt.distance == 3));
    CHECK(moulin_probe_states(database.get(), nullptr, 0, nullptr, nullptr) == MOULIN_OK);
}

TEST_CASE("each fault in the data has its own status") {
    const TemporaryFolder copy;
    moulin_database* none = nullptr;
    moulin_error error{};
    CHECK(moulin_open(copy.path().c_str(), 0, &none, &error) == MOULIN_NO_DATABASE);
    CHECK(none == nullptr);
    CHECK_THAT(error.message, ContainsSubstring(copy.path().string()));

    fs::copy(three_against_three(), copy.path());
    for (const auto& file : fs::directory_iterator(copy.path())) {
        if (file.path().filename() != "manifest.json") fs::resize_file(file, file.file_size() / 2);
    }
    const DatabaseHandle database = open_folder(copy.path());
    const moulin_state start = without_bans({0, 0, 9, 9, MOULIN_WHITE, 0});
    moulin_value value{};
    CHECK(moulin_probe_states(database.get(), &start, 1, &value, &error) == MOULIN_NOT_SOLVED);
    CHECK(moulin_probe_states(database.get(), &flying_win, 1, &value, &error) == MOULIN_DAMAGED);
    CHECK(std::string(moulin_status_name(error.status)) == "damaged");
}

TEST_CASE("an impossible position is bad input to every call") {
    const DatabaseHandle database = three_to_the_end();
    const auto given = GENERATE(values<moulin_position>({
        {1, 1, 2, 2, MOULIN_WHITE, 0},         // Two stones on a point.
        {1U << 9, 1, 2, 2, MOULIN_WHITE, 0},   // Off this board,
        {1U << 31, 1, 2, 2, MOULIN_WHITE, 0},  // and off every board.
        {0, 0, 2, 2, MOULIN_WHITE, 0},
        {0, 0, INT32_MAX, 3, MOULIN_WHITE, 0},
        {0, 0, 3, INT32_MIN, MOULIN_WHITE, 0},
        {0, 0, 3, 3, 2, 0},
        {0, 0, 3, 3, MOULIN_WHITE, -1},
    }));
    const moulin_state position = without_bans(given);
    moulin_value value{};
    moulin_game* game = nullptr;
    std::array<char, MOULIN_TEXT_SIZE> text{};
    CHECK(moulin_probe_states(database.get(), &position, 1, &value, nullptr) == MOULIN_BAD_INPUT);
    CHECK(moulin_game_from_state(database.get(), &position, &game, nullptr) == MOULIN_BAD_INPUT);
    CHECK(moulin_state_text(database.get(), &position, text.data(), text.size(), nullptr) ==
          MOULIN_BAD_INPUT);
}

TEST_CASE("any count of quiet plies that is taken prints as text that reads back") {
    const DatabaseHandle database = three_to_the_end();
    const int quiet_plies = GENERATE(1'000'001, INT32_MAX / 2);
    const moulin_state position =
        without_bans({0b001'100'010, 0b110'000'001, 0, 0, MOULIN_WHITE, quiet_plies});
    std::array<char, MOULIN_TEXT_SIZE> text{};
    REQUIRE(moulin_state_text(database.get(), &position, text.data(), text.size(), nullptr) ==
            MOULIN_OK);
    moulin_state again{};
    REQUIRE(moulin_parse_state(database.get(), text.data(), &again, nullptr) == MOULIN_OK);
    CHECK(again.position.quiet_plies == quiet_plies);
}

TEST_CASE("bad arguments are refused") {
    const DatabaseHandle database = three_to_the_end();
    const GameHandle game = new_game(database);
    const moulin_turn centre = turn_of(MOULIN_NONE, 4);
    const moulin_turn off_board = turn_of(MOULIN_NONE, 9);
    std::array<char, 3> text{};
    std::size_t count = 0;
    moulin_database* opened = nullptr;
    moulin_game* begun = nullptr;
    const std::vector<moulin_status> statuses{
        moulin_open(nullptr, 0, &opened, nullptr),
        moulin_open(".", 0, nullptr, nullptr),
        moulin_probe_states(nullptr, &flying_win, 1, nullptr, nullptr),
        moulin_probe_states(database.get(), nullptr, 1, nullptr, nullptr),
        moulin_game_play_turn(nullptr, &centre, nullptr),
        moulin_game_play_turn(game.get(), &off_board, nullptr),
        moulin_game_play_text(game.get(), nullptr, nullptr),
        moulin_game_new(database.get(), &flying_win, &begun, nullptr),
        moulin_game_set_search(nullptr, 1, 1, nullptr),
        moulin_game_set_search(game.get(), -1, 1, nullptr),
        moulin_game_set_search(game.get(), MOULIN_MAX_HORIZON + 1, 1, nullptr),
        moulin_game_set_search(game.get(), 1, -2, nullptr),
        moulin_turn_text(database.get(), &centre, text.data(), 2, nullptr),
        moulin_turn_text(database.get(), &off_board, text.data(), 3, nullptr),
        moulin_rate_turns(game.get(), 4, 0, nullptr, 0, &count, nullptr),
        moulin_rate_turns(game.get(), 0, 0, nullptr, 1, &count, nullptr),
        moulin_best_turns(game.get(), nullptr, 0, nullptr, nullptr),
    };
    CHECK(statuses == std::vector(statuses.size(), MOULIN_BAD_INPUT));
    CHECK(moulin_turn_text(database.get(), &centre, text.data(), 3, nullptr) == MOULIN_OK);
}

TEST_CASE("a long message is cut between characters") {
    std::string folder;
    while (folder.size() < 1022) folder += "a/";
    moulin_database* database = nullptr;
    moulin_error error{};
    CHECK(moulin_open((folder + "\xC3\xA9").c_str(), 0, &database, &error) == MOULIN_NO_DATABASE);
    CHECK(error.message == folder);
}

TEST_CASE("the C API knows the 25th point") {
    const DatabaseHandle database =
        open_folder(solved(moulin::variant_rules("sesotho"), 6).folder());
    const moulin_state state = without_bans({1U << 12 | 1U << 22 | 1U << 23, 0b1011, 0, 0, 0, 0});
    CHECK(text_of(database, state) == "BB./B../.../...W.../.../.../WW. w 0 0 0");
    const moulin_rated_turn best = rated(new_game(database, &state)).front();
    CHECK(best.turn.to == 24);
    CHECK(text_of(database, best.turn).starts_with("d4-g1x"));
    CHECK(best.value.distance == 1);
}
