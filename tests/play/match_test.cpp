#include "play/match.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "game/notation.hpp"
#include "game/variants.hpp"
#include "play/tournament.hpp"
#include "records/record_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin {
namespace {

using namespace std::chrono_literals;

/// A new game of `three` with ten seconds a move, after these.
Match match_after(std::string_view moves) {
    Match match{{}, Situation(Game(variant_rules("three"))), 10s};
    match.earlier.start = match.situation.setup();
    play_moves(match.situation, moves);
    return match;
}

FinishedGame won(std::size_t winner, std::size_t loser, Mistakes mistakes = {}) {
    return {{1, winner, loser}, {Color::white, Cause::blocked}, 0, mistakes};
}

FinishedGame drawn(std::size_t white, std::size_t black, Mistakes mistakes = {}) {
    return {{1, white, black}, {std::nullopt, Cause::repetition}, 0, mistakes};
}

/// Each player with their rank, best first.
using Order = std::vector<std::pair<std::size_t, int>>;

Order order(const std::vector<Standing>& rows) {
    Order places;
    for (const Standing& row : rows) places.emplace_back(row.player, row.rank);
    return places;
}

TEST_CASE("a clock runs out at its limit and no sooner", "[match]") {
    const Instant start;
    const Clock clock(2s, start);
    CHECK(clock.remaining(start) == 2s);
    CHECK(clock.remaining(start + 2s - 1us) == 1ms);
    CHECK_FALSE(clock.expired(start + 2s - 1us));
    CHECK(clock.expired(start + 2s));
    CHECK(clock.remaining(start + 1h) == 0ms);
    CHECK_FALSE(Clock().expired());
}

TEST_CASE("a game ends by the rules, or by the concession of the side to move", "[match]") {
    CHECK(match_after("a3 a2 b3 b2 c3").verdict() == Verdict{Color::white, Cause::mill});
    Match match = match_after("a3");
    CHECK_FALSE(match.verdict());
    match.concession = {Forfeit::time};
    CHECK(match.verdict() == Verdict{Color::white, Forfeit::time});
    CHECK(describe(*match.verdict()) == "White wins: Black ran out of time");
    match.concession = {Forfeit::engine_failure, "no answer"};
    CHECK(describe(*match.verdict()) == "White wins: Black could not play (no answer)");
}

TEST_CASE("taking back returns to a person's turn", "[match]") {
    using People = std::vector<Color>;
    const auto [people, plies_left] = GENERATE(table<People, std::size_t>({
        {People{Color::white, Color::black}, 3},
        {People{Color::white}, 2},
        {People{Color::black}, 3},
        {People{}, 4},
    }));
    const auto is_person = [&all = people](Color side) {
        return std::ranges::count(all, side) > 0;
    };
    Match match = match_after("a3 a2 b3 b2");
    CHECK(match.take_back(is_person) == (plies_left < 4));
    CHECK(match.game().moves().size() == plies_left);
    CHECK_FALSE(match_after("").take_back(is_person));
}

TEST_CASE("a forfeit reads back from its record", "[match]") {
    const Forfeit forfeit = GENERATE(Forfeit::time, Forfeit::resignation, Forfeit::illegal_move,
                                     Forfeit::engine_failure);
    Match match = match_after("b2");
    CHECK_FALSE(recorded_concession(match.record()));
    match.concession = {forfeit, "said \"]\" {"};

    const Rules& rules = match.game().rules();
    const std::string text = to_string(rules.board, match.record());
    const Record record = RecordReader(rules, bytes_of(text)).next().value();
    CHECK(record.result == "1-0");
    CHECK(record.tag("TimeControl") == "1/10");
    const Match read{record, replay(rules, record), std::nullopt, recorded_concession(record)};
    CHECK(read.verdict() == Verdict{Color::white, forfeit, "said \"]\" {"});
}

TEST_CASE("in a round robin all meet once a round, with colours alternating", "[pairing]") {
    const std::size_t players = GENERATE(2, 3, 4, 5, 6, 7, 8, 15, 16);
    CAPTURE(players);
    const std::vector<Pairing> pairings = round_robin(players, 2);
    const std::size_t per_round = players * (players - 1) / 2;
    REQUIRE(pairings.size() == 2 * per_round);

    std::map<std::pair<std::size_t, std::size_t>, int> meetings;
    std::vector<std::string> colours(players);
    for (std::size_t game = 0; game < per_round; ++game) {
        const auto [round, white, black, opening] = pairings[game];
        CHECK((round == 1 && white != black && opening == 0));
        CHECK(pairings[per_round + game] == Pairing{2, black, white});
        ++meetings[std::minmax(white, black)];
        colours.at(white) += 'w';
        colours.at(black) += 'b';
    }
    CHECK(meetings.size() == per_round);
    for (const std::string& own : colours) {
        CAPTURE(own);
        int repeats = 0;
        for (std::size_t game = 1; game < own.size(); ++game) repeats += own[game] == own[game - 1];
        CHECK(repeats <= (players % 2 == 0 ? 1 : 0));
        CHECK(std::abs(2 * std::count(own.begin(), own.end(), 'w') - std::ssize(own)) <= 1);
    }
    CHECK(std::equal(pairings.begin(), pairings.end(), round_robin(players, 3).begin()));
}

TEST_CASE("a tournament's size has limits", "[pairing]") {
    CHECK_THROWS_WITH(round_robin(1, 1), ContainsSubstring("from 2 to 100 players"));
    CHECK_THROWS_WITH(round_robin(101, 1), ContainsSubstring("from 2 to 100 players"));
    CHECK_THROWS_WITH(round_robin(2, 0), ContainsSubstring("from 1 to 100000 rounds"));
    CHECK_THROWS_WITH(round_robin(5, 10001), ContainsSubstring("from 1 to 10000 rounds"));
    CHECK_THROWS_WITH(round_robin(2, 51, 1000), ContainsSubstring("from 1 to 50 rounds"));
}

TEST_CASE("each tie-break decides where those before it cannot", "[standings]") {
    SECTION("head to head, although the other has beaten better players") {
        // Players 0 and 1 have 3 points, 2 has 2.5, and 3 has 0.5.
        const std::vector games{won(1, 0),   won(0, 2), won(0, 3), won(2, 1), won(1, 3),
                                drawn(2, 3), won(0, 2), won(2, 3), won(1, 3)};
        const std::vector<Standing> rows = standings(4, games);
        CHECK(order(rows) == Order{{1, 1}, {0, 2}, {2, 3}, {3, 4}});
        CHECK(rows[0].points() == 3);
        CHECK(rows[0].head_to_head == 1);
        CHECK(rows[0].sonneborn_berger == 3 + 0.5 + 0.5);
        CHECK(rows[1].sonneborn_berger == 2.5 + 2.5 + 0.5);
    }
    SECTION("Sonneborn-Berger") {
        // 0 and 1 have a point and have not met; only 1 has beaten someone who has scored.
        const std::vector games{won(0, 2), won(1, 3), drawn(3, 4)};
        CHECK(order(standings(5, games)) == Order{{1, 1}, {0, 2}, {3, 3}, {4, 3}, {2, 5}});
    }
    SECTION("wins") {
        // All have one point from two games, against someone with one point.
        const std::vector games{drawn(0, 3), drawn(3, 0), won(1, 2), won(2, 1)};
        CHECK(order(standings(4, games)) == Order{{1, 1}, {2, 1}, {0, 3}, {3, 3}});
    }
    SECTION("fewest mistakes") {
        const std::vector games{drawn(0, 1, {2, 0}), drawn(1, 0, {1, 0})};
        const std::vector<Standing> rows = standings(2, games);
        CHECK(order(rows) == Order{{1, 1}, {0, 2}});
        CHECK(rows[0].mistakes == 1);
        CHECK(rows[1].mistakes == 2);
    }
}

TEST_CASE("resigning is a loss but no forfeit", "[standings]") {
    const std::vector<FinishedGame> games{{{1, 0, 1}, {Color::black, Forfeit::resignation}},
                                          {{2, 1, 0}, {Color::white, Forfeit::time}}};
    const Standing last = standings(2, games).back();
    CHECK(last.player == 0);
    CHECK(last.losses == 2);
    CHECK(last.forfeits == 1);
}

/// The match in which player 0 wins, draws and loses so many pairs of games.
MatchScore score_of_pairs(int wins, int draws, int losses) {
    std::vector<FinishedGame> games(2 * static_cast<std::size_t>(wins), won(0, 1));
    games.insert(games.end(), 2 * static_cast<std::size_t>(draws), drawn(0, 1));
    games.insert(games.end(), 2 * static_cast<std::size_t>(losses), won(1, 0));
    return match_score(games);
}

TEST_CASE("without draws, a match has Agresti and Coull's binomial interval", "[standings]") {
    // By hand: p = (x + 1.9207) / (n + 3.8415), and p ± 1.96 sqrt(p (1 - p) / (n + 3.8415)).
    const auto [wins, losses, low, high] = GENERATE(table<int, int, double, double>(
        {{10, 0, 0.6791, 1}, {0, 10, 0, 0.3209}, {5, 5, 0.2366, 0.7634}}));
    const MatchScore found = score_of_pairs(wins, 0, losses);
    CHECK(found.score == wins / 10.0);
    CHECK(std::abs(found.low - low) + std::abs(found.high - high) < 0.0002);
}

TEST_CASE("openings that White always wins say as little as draws", "[standings]") {
    std::vector<FinishedGame> games;
    for (int pair = 0; pair < 20; ++pair) games.insert(games.end(), {won(0, 1), won(1, 0)});
    CHECK(match_score(games).high == score_of_pairs(0, 20, 0).high);
    CHECK(match_score(games).high > 0.55);
    CHECK(match_score(games).high < score_of_pairs(10, 0, 10).high);
    CHECK(match_score(std::span(games).first(3)).score == 2.0 / 3);
}

TEST_CASE("the interval covers the true score, also where nearly all are drawn", "[standings]") {
    constexpr int pairs = 30;
    const double win = GENERATE(0.001, 0.06, 0.3, 0.49, 0.9);
    const double loss = GENERATE(0.001, 0.09);
    const double truth = (1 + win - loss) / 2;
    const auto term = [](double chance, int count) {
        return std::pow(chance, count) / std::tgamma(count + 1);
    };
    double covered = 0;
    for (int wins = 0; wins <= pairs; ++wins) {
        for (int losses = 0; wins + losses <= pairs; ++losses) {
            const int draws = pairs - wins - losses;
            const MatchScore found = score_of_pairs(wins, draws, losses);
            if (truth < found.low || truth > found.high) continue;
            covered += std::tgamma(pairs + 1) * term(win, wins) * term(loss, losses) *
                       term(1 - win - loss, draws);
        }
    }
    CHECK(covered > 0.93);
}

TEST_CASE("mistakes are the moves that lower the value", "[standings]") {
    // In `three` the centre wins, a corner draws and an edge loses.
    const Database database = test::solved(variant_rules("three"));
    const auto [moves, white, black] = GENERATE(table<std::string, int, int>({
        {"b2", 0, 0}, {"a1", 1, 0}, {"b1", 1, 0}, {"b2 a1", 0, 0},  // Black is lost already.
    }));
    CAPTURE(moves);
    Game game(database.rules());
    play_moves(game, moves);
    CHECK(count_mistakes(database, record_of(game)) == Mistakes{white, black});

    Game mirrored(database.rules(), start_position(database.rules(), Color::black));
    play_moves(mirrored, moves);
    CHECK(count_mistakes(database, record_of(mirrored)) == Mistakes{black, white});
}

}  // namespace
}  // namespace moulin
