#include "analysis/rating.hpp"

#include <algorithm>
#include <set>

#include "analysis/data/sampling.hpp"
#include "analysis/traps.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "play/players.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/players.hpp"

namespace moulin {
namespace {

Rules rules_of(std::string_view name, std::optional<int> limit, Metric metric = Metric::capture) {
    Rules rules = variant_rules(name);
    rules.move_limit = limit;
    rules.metric = metric;
    return rules;
}

/// Lasker Morris, cut down to four stones on the 16 points.
Rules small_lasker(std::optional<int> limit, Metric metric = Metric::capture) {
    Rules rules = rules_of("five", limit, metric);
    rules.stones = {4, 4};
    rules.flying = true;
    rules.slide_while_placing = true;
    return rules;
}

/// Tight limits are among them, so that the limit often decides.
std::vector<Rules> many_rules() {
    return {rules_of("three", 3),
            rules_of("four", std::nullopt, Metric::end),
            rules_of("five", 100),
            rules_of("five", 7),
            small_lasker(6),
            rules_of("five", std::nullopt, Metric::end),
            small_lasker(std::nullopt),
            small_lasker(std::nullopt, Metric::end)};
}

/// From every sector alike, with any count of quiet plies up to the limit.
std::vector<Position> some_positions(const Database& database, int count) {
    const Rules& rules = database.rules();
    Random random(1);
    std::vector<Position> positions(count);
    for (Position& position : positions) {
        position = random_position(rules.board, random.pick(database.graph().sectors()), random);
        position.quiet_plies = static_cast<int>(random.below(rules.move_limit.value_or(0) + 1));
    }
    return positions;
}

Game game_of(const Rules& rules, std::string_view position, std::string_view moves = "") {
    Game game(rules, parse_position(rules, position));
    play_moves(game, moves);
    return game;
}

Evaluation evaluation_of(const Database& database, const Game& game, std::string_view move) {
    const std::vector<RatedMove> moves = rate_moves(database, game);
    const Move wanted = parse_move(game, move);
    return std::find_if(moves.begin(), moves.end(),
                        [&](const RatedMove& rated) { return rated.move == wanted; })
        ->evaluation;
}

TEST_CASE("a position is worth its best move, at any count of quiet plies", "[analysis]") {
    const Database database = test::solved(GENERATE(from_range(many_rules())));
    const std::vector<Position> positions = some_positions(database, 500);
    const std::vector<Evaluation> together = evaluate(database, positions);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        CAPTURE(to_string(database.rules().board, positions[i]));
        const Evaluation alone = evaluate(database, positions[i]);
        REQUIRE(alone == together[i]);
        const std::vector<RatedMove> moves = rate_moves(database, positions[i]);
        REQUIRE(moves.size() == Game(database.rules(), positions[i]).legal_moves().size());
        if (moves.empty()) continue;
        REQUIRE(moves.front().evaluation.outcome == alone.outcome);
        const RatedMove by_distance = rate_moves(database, positions[i], {.horizon = 0}).front();
        REQUIRE(by_distance.evaluation.distance == alone.distance);
    }
}

TEST_CASE("from a won position best play wins", "[analysis]") {
    const Database database = test::solved(GENERATE(from_range(many_rules())));
    const Rules& rules = database.rules();
    Player perfect(database, Level::perfect, 1);
    Player fallible(database, Level::easy, 3);
    Random random(2);
    int games = 0;
    for (const Position& start : some_positions(database, 400)) {
        const Evaluation promised = evaluate(database, start);
        if (promised.outcome != Outcome::win || ending_on_board(rules, start)) continue;
        CAPTURE(to_string(rules.board, start));
        ++games;
        Game game(rules, start);
        while (!game.ending()) {
            const bool wins = game.position().to_move == start.to_move;
            if (wins ? games % 3 != 0 : games % 2 == 0) {
                game.play(test::plain_move(database, game, random));
            } else {
                game.play((wins ? perfect : fallible).choose(game).move);
            }
        }
        REQUIRE(game.ending()->outcome == Outcome::loss);
        REQUIRE(game.position().to_move != start.to_move);
        if (rules.metric == Metric::end) {
            REQUIRE(std::ssize(game.moves()) <= *promised.distance);
            REQUIRE(std::ssize(best_line(database, start)) == *promised.distance);
        }
    }
    CHECK(games > 20);
}

TEST_CASE("a side with stones in hand has a distance only if it can slide", "[analysis]") {
    const Database database = test::solved(small_lasker(6));
    const auto has = [&](std::string_view position) {
        return has_distance(database, parse_position(database.rules(), position));
    };
    CHECK_FALSE(has(".../.../..../.../... w 4 4"));
    CHECK(has("WB./.../..../.../... w 3 3"));
    CHECK_FALSE(has("WB./.../B.../.../... w 3 2"));
    CHECK(has("WB./.../B.../.../... w 2 2"));  // With three in all it flies.
}

TEST_CASE("a move that repeats for the third time is a draw", "[analysis]") {
    const Database database = test::solved(variant_rules("nine"), 6);
    const Rules& rules = database.rules();
    // White can close a mill at g7 on every turn, and dawdles instead.
    const std::string_view fork = "WW./.../B../W...B./.../B../... b 0 0";
    const std::string round = "c5-d5 a4-b4 d5-c5 b4-a4 ";
    const Evaluation win_in_3{Outcome::win, 3, std::nullopt};
    const Evaluation spoilt{Outcome::draw, std::nullopt,
                            Spoilt{Cause::repetition, Outcome::win, 3}};

    CHECK(evaluation_of(database, game_of(rules, fork, "c5-d5 a4-b4 d5-c5"), "b4-a4") == win_in_3);
    CHECK(evaluation_of(database, game_of(rules, fork, round + "c5-d5 a4-b4 d5-c5"), "b4-a4") ==
          spoilt);
}

TEST_CASE("a win that lets the opponent repeat for the third time is a draw", "[analysis]") {
    const Database database = test::solved(variant_rules("nine"), 6);
    // With its third stone on a4 White threatens both g7 and a1.
    const std::string_view start = "WW./.../B../W...B./.../B../... w 0 0";
    const std::string round = "a4-d6 c5-e3 d6-a4 e3-c5 ";
    const Game first = game_of(database.rules(), start, "a4-d6 c5-e3");
    CHECK(evaluation_of(database, first, "d6-a4").outcome == Outcome::win);

    Game second = game_of(database.rules(), start, round + "a4-d6 c5-e3");
    CHECK(evaluation_of(database, second, "d6-a4").outcome == Outcome::draw);
    play_moves(second, "d6-a4");
    CHECK(evaluate(database, second.position()) == Evaluation{Outcome::loss, 2, std::nullopt});
    CHECK(evaluate(database, second) ==
          Evaluation{Outcome::draw, std::nullopt, Spoilt{Cause::repetition, Outcome::loss, 2}});
    const RatedMove saving = rate_moves(database, second).front();
    CHECK(saving.move == parse_move(second, "e3-c5"));
    CHECK(saving.reasons.back() == Reason::only_move);
}

TEST_CASE("a game under other rules is refused", "[analysis]") {
    const Database database = test::solved(rules_of("five", 100));
    CHECK_THROWS_AS(rate_moves(database, Game(rules_of("five", 7))), DatabaseError);
    CHECK_THROWS_AS(evaluate(database, Game(variant_rules("six"))), DatabaseError);
}

TEST_CASE("the chance to go wrong at the start of three", "[analysis]") {
    const Database database = test::solved(rules_of("three", std::nullopt, Metric::end));
    // One move of nine wins, and none captures or leaves a mill open.
    const std::vector<Position> start{start_position(database.rules())};
    const double at_once = trap_chances(database, start, {0}).front().value();
    CHECK(at_once > 8.0 / 9 - 0.001);
    CHECK(at_once < 8.0 / 9 + 0.001);
    CHECK(trap_chances(database, start, {100'000}).front() > at_once);
    // A search that runs out of probes leaves the figure as it was.
    CHECK(trap_chances(database, start, {5}).front() == at_once);
}

TEST_CASE("moves are given their plain reasons", "[analysis]") {
    const auto [position, move, expected] = GENERATE(table<std::string, std::string, std::string>({
        {".../.../.../....../.../.../... w 9 9", "d6", ""},
        {"W../.../.../....../.../.../..B w 8 8", "d7", "threatens_mill "},
        {"WW./.../.../....../.../B../..B w 7 7", "g7xg1", "closes_mill "},
        {"WW./.../.../....../.../.../..B b 7 8", "g7", "blocks_mill threatens_mill "},
        {".W./.../B../W...../.../.../..B w 7 7", "a7", "double_threat "},
        {"BW./.../.../....../.../.../..B w 8 7", "a4", "shuts_in "},
        {"WWW/.../B../....../B.W/.../B.B w 0 0", "d7-d6", "opens_mill "},
        {"WWW/W../B../....W./B../.../B.B w 0 0", "f4-f6", "threatens_mill double_mill "},
        // No black stone is next to d1, so there is nothing to block.
        {"W.W/.../B../....../B.W/.W./B.B w 0 0", "d2-d1", ""},
        // With three stones Black could fly there.
        {"W.W/.../B../....../..W/.W./B.B w 0 0", "d2-d1", "blocks_mill "},
    }));
    CAPTURE(position, move);
    const Game game = game_of(variant_rules("nine"), position);
    std::string keys;
    for (const Reason reason : reasons_for(game.rules(), game.position(), parse_move(game, move))) {
        keys += std::string(key(reason)) + ' ';
    }
    CHECK(keys == expected);
}

TEST_CASE("seeded choices are fixed by the standard, and fair", "[analysis]") {
    Random random(5489);
    for (int i = 1; i < 10000; ++i) static_cast<void>(random.next());
    CHECK(random.next() == 9981545732273789042U);  // [rand.predef]

    std::set<std::vector<int>> orders;
    for (int i = 0; i < 500; ++i) {
        std::vector<int> items{1, 2, 3, 4};
        random.shuffle(items);
        orders.insert(items);
    }
    CHECK(orders.size() == 24);
}

TEST_CASE("the alpha-beta player finds every win within its depth", "[analysis]") {
    const Database database = test::solved(rules_of("five", std::nullopt, Metric::end));
    Random random(1);
    int wins = 0;
    for (const Position& position : some_positions(database, 1500)) {
        const Evaluation value = evaluate(database, position);
        if (value.outcome != Outcome::win || value.distance > 5) continue;
        const Move move = test::searched_move(Game(database.rules(), position), 5, random);
        REQUIRE(evaluate(database, after(position, move)) ==
                Evaluation{Outcome::loss, *value.distance - 1, std::nullopt});
        ++wins;
    }
    CHECK(wins > 50);
}

TEST_CASE("each level beats the beginner more often than it loses", "[analysis]") {
    const Level level = GENERATE(Level::easy, Level::medium, Level::hard, Level::perfect);
    // The levels that only search look nothing up, so they can play the whole standard game.
    const Database database = level < Level::hard ? test::solved(variant_rules("nine"), 6)
                                                  : test::solved(variant_rules("five"));
    CHECK(parse_level(to_string(level)) == level);
    Player strong(database, level, 1);
    Player weak(database, Level::beginner, 2);
    int lead = 0;
    for (int round = 0; round < 20; ++round) {
        const Color own = round % 2 == 0 ? Color::white : Color::black;
        Game game(database.rules());
        while (!game.ending()) {
            game.play((game.position().to_move == own ? strong : weak).choose(game).move);
        }
        lead +=
            static_cast<int>(game.ending()->outcome) * (game.position().to_move == own ? 1 : -1);
        CHECK_THROWS_AS(strong.choose(game), InputError);
    }
    CHECK(lead > 5);
}

TEST_CASE("beyond a partial database, a move is called exact only if it is", "[analysis]") {
    const Rules rules = rules_of("five", GENERATE(100, 7));
    const Database whole = test::solved(rules);
    const Database partial = test::solved(rules, 8);
    const std::optional<std::uint64_t> blocks =
        GENERATE(values<std::optional<std::uint64_t>>({std::nullopt, 0}));
    Player player(partial, Level::perfect, 1, {.blocks = blocks});
    int exact = 0;
    int inexact = 0;
    int captures_that_win = 0;
    for (const Position& position : some_positions(whole, 60)) {
        const Game game(rules, position);
        if (game.ending() || partial.is_solved(sector_of(position))) continue;
        CAPTURE(to_string(rules.board, position));
        const auto [move, proved] = player.choose(game);
        ++(proved ? exact : inexact);
        if (proved) {
            REQUIRE(proved == evaluate(whole, game).outcome);
            REQUIRE(proved == evaluate_move(whole, game, move).outcome);
        }
        // A win that one move takes into the database is never missed.
        for (const RatedMove& rated : rate_moves(whole, game, {.horizon = 0})) {
            const bool enters = partial.is_solved(sector_of(after(position, rated.move)));
            if (blocks || !enters || rated.evaluation.outcome != Outcome::win) continue;
            REQUIRE(proved == Outcome::win);
            ++captures_that_win;
        }
    }
    CHECK((exact > 0 && inexact > 0));
    CHECK((blocks || captures_that_win > 0));
}

TEST_CASE("players refuse what they cannot be", "[analysis]") {
    CHECK_THROWS_WITH(parse_level("grandmaster"), ContainsSubstring("beginner easy"));
}

}  // namespace
}  // namespace moulin
