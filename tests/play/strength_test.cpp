#include <fmt/format.h>

#include <future>

#include "db/location.hpp"
#include "play/players.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace moulin {
namespace {

struct Score {
    int wins = 0;
    int losses = 0;
};

constexpr int games = 1000;

Score half_a_match(const Database& database, bool traps, int depth, Color own) {
    Player perfect(database, Level::perfect, 1);
    Random plain(1);
    Score score;
    for (int seed = static_cast<int>(own); seed < games; seed += 2) {
        Random opponent(seed);
        Game game(database.rules());
        while (!game.ending()) {
            if (game.position().to_move != own) {
                game.play(test::searched_move(game, depth, opponent));
            } else {
                game.play(traps ? perfect.choose(game).move
                                : test::plain_move(database, game, plain));
            }
        }
        const Outcome last = game.ending()->outcome;
        const Outcome outcome = game.position().to_move == own ? last : -last;
        score.wins += outcome == Outcome::win ? 1 : 0;
        score.losses += outcome == Outcome::loss ? 1 : 0;
    }
    return score;
}

/// From the start, half of the games with each colour.
int wins_against_alpha_beta(const Database& database, bool traps, int depth) {
    auto as_white =
        std::async(std::launch::async, half_a_match, database, traps, depth, Color::white);
    const Score black = half_a_match(database, traps, depth, Color::black);
    const Score white = as_white.get();
    fmt::print("depth {}, {}: {} wins and {} losses in {} games\n", depth,
               traps ? "traps" : "any perfect move", white.wins + black.wins,
               white.losses + black.losses, games);
    CHECK(white.losses + black.losses == 0);
    return white.wins + black.wins;
}

// ctest runs this as a test of its own, and reports a skip if it prints "skipped: ".
TEST_CASE("traps win twice as often as a random choice among perfect moves", "[.strength]") {
    const auto folder = database_home() / "nine-100";
    if (!holds_database(folder)) {
        fmt::print("skipped: needs the whole database {}\n", folder.string());
        return;
    }
    const Database database(folder, std::size_t{512} << 20);
    int plain_wins = games;
    int depth = 0;
    while (plain_wins >= games * 3 / 10)
        plain_wins = wins_against_alpha_beta(database, false, ++depth);
    CHECK(wins_against_alpha_beta(database, true, depth) >= 2 * plain_wins);
}

}  // namespace
}  // namespace moulin
