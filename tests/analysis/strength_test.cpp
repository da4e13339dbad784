#include <fmt/core.h>

#include "analysis/players.hpp"
#include "db/location.hpp"
#include "tests/support/catch.hpp"

namespace moulin {
namespace {

struct Score {
    int wins = 0;
    int losses = 0;
};

constexpr int games = 1000;

/// From the start, with colours alternating.
Score against_alpha_beta(const Rules& rules, Player& player, int depth) {
    Score score;
    for (int round = 0; round < games; ++round) {
        const auto opponent = make_alpha_beta_player(depth, round);
        const Color own = round % 2 == 0 ? Color::white : Color::black;
        Game game(rules);
        while (!game.ending()) {
            game.play((game.position().to_move == own ? player : *opponent).choose(game));
        }
        const Outcome last = game.ending()->outcome;
        const Outcome outcome = game.position().to_move == own ? last : -last;
        score.wins += outcome == Outcome::win ? 1 : 0;
        score.losses += outcome == Outcome::loss ? 1 : 0;
    }
    return score;
}

TEST_CASE("traps win twice as often as a random choice among perfect moves", "[.slow]") {
    const auto folder = database_home() / "nine-100";
    if (!holds_database(folder)) {
        WARN("skipped: needs the whole database " + folder.string());
        return;
    }
    const Database database(folder, std::size_t{512} << 20);
    Score plain{games, 0};
    int depth = 0;
    while (plain.wins >= games * 3 / 10) {
        plain =
            against_alpha_beta(database.rules(), *make_plain_perfect_player(database, 1), ++depth);
        fmt::print("depth {}: a random perfect move wins {} of {}\n", depth, plain.wins, games);
        CHECK(plain.losses == 0);
    }
    const Score traps =
        against_alpha_beta(database.rules(), *make_player(database, Level::perfect, 1), depth);
    fmt::print("depth {}: traps win {} of {}\n", depth, traps.wins, games);
    CHECK(traps.losses == 0);
    CHECK(traps.wins >= 2 * plain.wins);
}

}  // namespace
}  // namespace moulin
