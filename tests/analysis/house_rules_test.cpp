#include <algorithm>
#include <map>

#include "analysis/data/sampling.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "analysis/rating.hpp"
#include "analysis/review.hpp"
#include "game/notation.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "play/players.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/players.hpp"

namespace moulin::house {
namespace {

constexpr unsigned mixes = 24;

Database mix(unsigned seed) {
    return test::solved(test::random_house_rules(seed, 8 + static_cast<int>(seed % 3), 5));
}

Rules with_ban(std::string_view variant) {
    Rules rules = variant_rules(variant);
    rules.shuttle = Shuttle::banned;
    return rules;
}

Game played(const Rules& rules, std::string_view position, std::string_view moves = "") {
    Game game(rules, parse_position(rules, position));
    play_moves(game, moves);
    return game;
}

Position any_position(const Database& database, Random& random) {
    return random_position(database.rules().board, random.pick(database.graph().sectors()), random);
}

/// Any legal move, but a shuttle or a double capture if there is one, for those are rare.
Move any_move(const Game& game, Random& random) {
    std::vector<Move> moves = game.legal_moves();
    random.shuffle(moves);
    const auto rare = std::ranges::find_if(
        moves, [](const Move& move) { return move.bans_return || move.captures.size() > 1; });
    return rare == moves.end() ? moves.front() : *rare;
}

/// The same for positions that differ only in colours and quiet plies.
std::string key_of(const Board& board, Position position) {
    position.to_move = Color::white;
    position.quiet_plies = 0;
    return to_string(board, position);
}

// White's c5-c4 leaves one mill and closes another.
constexpr std::string_view before_shuttle = "WWW/W.W/..../B.B/B.B w 0 0";

TEST_CASE("a banned return is not rated, and the win takes longer", "[analysis][house]") {
    Rules rules = with_ban("five");
    const Database database = test::solved(rules);
    const Game game = played(rules, before_shuttle, "c5-c4xb2 d2-d3");
    // Black has three stones. White waits for a move, and Black cannot reach c5 meanwhile.
    CHECK(evaluate(database, game) == Evaluation{Outcome::win, 3, std::nullopt});
    std::vector<std::string> moves;
    for (const RatedMove& rated : rate_moves(database, game)) {
        moves.push_back(to_string(rules.board, rated.move));
    }
    std::ranges::sort(moves);
    CHECK(moves == std::vector<std::string>{"a5-a3", "a5-c5", "b4-b3", "e5-c5", "e5-e3"});
    CHECK(evaluate(database, played(rules, "W.W/WWW/..B./.../B.B w 0 0 1")).distance == 1);
    CHECK(review(database, record_of(game)).evaluation.distance == 3);
}

TEST_CASE("ratings in a game with bans agree with the oracle", "[analysis][house]") {
    int banned = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        const Database database = mix(seed);
        const Rules& rules = database.rules();
        if (rules.shuttle != Shuttle::banned || rules.first_mill_wins) continue;
        test::Oracle oracle(rules);
        for (const Sector sector : database.graph().sectors()) {
            oracle.for_each(sector, [](const Position&, Value) {});
        }
        std::map<std::string, Value> truth;
        std::vector<Position> starts;
        oracle.for_each_banned([&](const Position& position, Value value) {
            truth.emplace(key_of(rules.board, position), value);
            starts.push_back(position);
        });

        CAPTURE(to_json(rules));
        Random random(seed);
        for (int round = 0; round < 200 && !starts.empty(); ++round) {
            // A ban may be given at the start, carried over a move, or brought by one.
            Game game(rules, round % 2 == 0 ? random.pick(starts) : any_position(database, random));
            for (int ply = 0; ply < 3 && !game.ending(); ++ply, game.play(any_move(game, random))) {
                const Position& position = game.position();
                const std::string key = key_of(rules.board, position);
                if (key.find("ban:") == std::string::npos || !truth.contains(key)) continue;
                CAPTURE(key, position.quiet_plies);
                const auto [outcome, distance] = truth.at(key);
                const bool late = position.quiet_plies + distance >
                                  move_limit_in(rules, position).value_or(max_quiet_plies);
                for (const Evaluation& found :
                     {evaluate(database, game), rate_moves(database, game).front().evaluation}) {
                    REQUIRE(found.outcome == (late ? Outcome::draw : outcome));
                    REQUIRE(found.distance.value_or(distance) == distance);
                }
                ++banned;
            }
        }
    }
    CHECK(banned > 300);
}

TEST_CASE("a printed position reads back with the same value", "[analysis][house]") {
    int banned = 0;
    int half_taken = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        const Database database = mix(seed);
        const Rules& rules = database.rules();
        const auto reads_back = [&](const Situation& situation) {
            const std::string text = standing_text(rules.board, situation.setup());
            CAPTURE(to_json(rules), text);
            const Setup setup = parse_setup(rules, text);
            if (!situation.pending) REQUIRE(standing_text(rules.board, setup) == text);
            const Evaluation read = evaluate(database, Situation(rules, setup));
            const Evaluation before = evaluate(database, situation);
            REQUIRE(read.outcome == before.outcome);
            // The text does not tell whether a placement or a slide closed the mill.
            if (!situation.pending || (read.distance && before.distance)) {
                REQUIRE(read.distance == before.distance);
            }
            banned += text.find("ban:") != std::string::npos ? 1 : 0;
        };
        Random random(seed);
        for (int round = 0; round < 200; ++round) {
            Situation situation(rules, {any_position(database, random), std::nullopt});
            for (int ply = 0; ply < 3 && !situation.game.ending(); ++ply) {
                const Move move = any_move(situation.game, random);
                Move begun{move.from, move.to};
                move.for_each_victim([&](Point victim) {
                    situation.play(begun);
                    reads_back(situation);
                    half_taken += begun.captures.empty() ? 0 : 1;
                    begun = begun.taking(victim);
                });
                situation.play(move);
                reads_back(situation);
            }
        }
    }
    CHECK(banned > 100);
    CHECK(half_taken > 20);
}

TEST_CASE("best play wins a won position under any mix of rules", "[analysis][house]") {
    int games = 0;
    int shuttles = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        const Database database = mix(seed);
        const Rules& rules = database.rules();
        Player perfect(database, Level::perfect, seed);
        Random ties(seed);
        Random random(seed);
        for (int round = 0; round < 300; ++round) {
            Game game(rules, any_position(database, random));
            if (!game.ending()) game.play(any_move(game, random));  // It may bring a ban.
            const Evaluation promised = evaluate(database, game);
            if (promised.outcome == Outcome::draw || game.ending()) continue;
            const Position start = game.position();
            CAPTURE(to_json(rules), to_string(rules.board, start));
            const Color winner =
                promised.outcome == Outcome::win ? start.to_move : other(start.to_move);
            const bool best_defence = ++games % 2 == 0;
            while (!game.ending()) {
                if (game.position().to_move == winner) {
                    game.play(games % 5 == 0 ? perfect.choose(game).move
                                             : test::plain_move(database, game, ties));
                } else {
                    game.play(best_defence ? test::plain_move(database, game, ties)
                                           : any_move(game, random));
                }
            }
            REQUIRE(game.ending()->outcome ==
                    (game.position().to_move == winner ? Outcome::win : Outcome::loss));
            if (rules.metric == Metric::end) {
                const auto plies = std::ssize(game.moves()) - 1;
                REQUIRE((best_defence ? plies == promised.distance : plies <= promised.distance));
            }
            shuttles += std::ranges::any_of(game.moves(), &Move::bans_return) ? 1 : 0;
        }
    }
    CHECK(games > 1000);
    CHECK(shuttles > 50);
}

TEST_CASE("the search player finds short wins under any mix of rules", "[analysis][house]") {
    int wins = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        const Database database = mix(seed);
        if (database.rules().metric != Metric::end) continue;
        Random ties(seed);
        Random random(seed);
        for (int round = 0; round < 300; ++round) {
            const Game game(database.rules(), any_position(database, random));
            const Evaluation value = evaluate(database, game);
            if (value.outcome != Outcome::win || value.distance > 3 || game.ending()) continue;
            REQUIRE(
                evaluate(database, after(game.position(), test::searched_move(game, 3, ties))) ==
                Evaluation{Outcome::loss, *value.distance - 1, std::nullopt});
            ++wins;
        }
    }
    CHECK(wins > 50);
}

TEST_CASE("no reason promises a banned return", "[analysis][house]") {
    const auto [position, move, allowed,
                banned] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"WWW/W.W/..../B.B/B.B w 0 0", "c5-c4xb2", "closes_mill opens_mill ", "closes_mill "},
        {"WWW/W../..W./B.B/B.B w 0 0", "d3-d4", "threatens_mill double_mill ", "threatens_mill "},
    }));
    const auto keys = [](const Game& game, const std::string& text) {
        const Move given = parse_move(game, text);
        std::string all;
        for (const Reason reason :
             reasons_for(game.rules(), game.position(), {given.from, given.to, given.captures})) {
            all += std::string(key(reason)) + ' ';
        }
        return all;
    };
    CHECK(keys(played(variant_rules("five"), position), move) == allowed);
    CHECK(keys(played(with_ban("five"), position), move) == banned);
}

TEST_CASE("a banned move is no threat, but another stone may make it", "[analysis][house]") {
    const Rules rules = with_ban("nine");
    const auto threats = [&](std::string_view text) {
        return rules.board.names(mill_threats(rules, parse_position(rules, text), Color::white));
    };
    CHECK(threats("W.W/WWW/.../....../.../B.B/B.B b 0 0") == "d7");
    CHECK(threats("W.W/WWW/.../....../.../B.B/B.B b 0 0 0 ban:d6-d7").empty());
    CHECK(threats("WWW/W.W/.W./....../.../B.B/B.B b 0 0 0 ban:d7-d6") == "d6");
}

TEST_CASE("puzzles have one winning turn under any mix of rules", "[analysis][house]") {
    int found = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        const Database database = mix(seed);
        const Rules& rules = database.rules();
        if (rules.shuttle != Shuttle::banned || rules.metric != Metric::end) continue;
        PuzzleOptions options;
        options.plies = 3;
        options.tries = 2000;
        for (const Puzzle& puzzle : find_puzzles(database, options)) {
            Game game(rules, puzzle.position);
            const auto wins = [&](const Move& move) {
                return evaluate(database, after(puzzle.position, move)).outcome == Outcome::loss;
            };
            REQUIRE(std::ranges::count_if(game.legal_moves(), wins) == 1);
            for (const Move& move : puzzle.solution) game.play(move);
            REQUIRE(game.ending().value().outcome == Outcome::loss);
            ++found;
        }
    }
    CHECK(found > 0);
}

}  // namespace
}  // namespace moulin::house
