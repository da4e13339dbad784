#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/data/sampling.hpp"
#include "analysis/rating.hpp"
#include "analysis/review.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

/// The definition of a forced gain, word for word: whether this move of a decided position leads to
/// one within so many plies.
bool gains_by_definition(const Database& database, const Position& position, const Move& move,
                         bool is_winner, int plies) {
    if (plies == 0) return false;
    const Position next = after(position, move);
    if (is_winner && evaluate(database, next).outcome != Outcome::loss) return false;
    if ((is_winner && !move.captures.empty()) || ending_on_board(database.rules(), next)) {
        return true;
    }
    const auto gains = [&](const Move& reply) {
        return gains_by_definition(database, next, reply, !is_winner, plies - 1);
    };
    const std::vector<Move> replies = legal_moves(database.rules(), next);
    return is_winner ? std::ranges::all_of(replies, gains) : std::ranges::any_of(replies, gains);
}

std::optional<int> forced_by_definition(const Database& database, const Position& position,
                                        const RatedMove& rated, int horizon) {
    const Outcome outcome = rated.evaluation.outcome;
    for (int plies = 1; plies <= horizon && outcome != Outcome::draw; ++plies) {
        if (gains_by_definition(database, position, rated.move, outcome == Outcome::win, plies)) {
            return plies;
        }
    }
    return std::nullopt;
}

std::optional<int> plies_of(const RatedMove& rated) {
    return rated.forced ? std::optional(rated.forced->plies) : std::nullopt;
}

std::vector<Position> placing_positions(const Database& database, int count) {
    std::vector<Sector> sectors = database.graph().sectors();
    std::erase_if(sectors, [](Sector sector) { return sector.hand_mover == 0; });
    Random random(2);
    std::vector<Position> positions;
    while (std::ssize(positions) < count) {
        const Position drawn =
            random_position(database.rules().board, random.pick(sectors), random);
        if (!ending_on_board(database.rules(), drawn)) positions.push_back(drawn);
    }
    return positions;
}

TEST_CASE("forced gains are those of the definition, and order the moves", "[forced]") {
    const unsigned seed = GENERATE(range(0U, 12U));
    Rules rules = test::random_house_rules(seed, 9, 4);
    rules.metric = Metric::capture;
    rules.slide_while_placing = seed % 4 == 1;
    const int horizon = seed % 4 == 0 ? 9 : default_horizon;
    const Database database = test::solved(rules);
    for (const Position& position : placing_positions(database, 8)) {
        CAPTURE(seed, to_string(rules.board, position));
        std::vector<std::pair<Outcome, int>> merits;
        for (const RatedMove& rated : rate_moves(database, position, {.horizon = horizon})) {
            CAPTURE(to_string(rules.board, rated.move));
            const Outcome outcome = rated.evaluation.outcome;
            // Where moves have distances, only the best are searched, and no gain is reported.
            const bool has_distances = has_distance(database, position);
            if (has_distances && outcome != evaluate(database, position).outcome) break;
            const auto expected = forced_by_definition(database, position, rated, horizon);
            REQUIRE(plies_of(rated) == (has_distances ? std::nullopt : expected));
            merits.emplace_back(outcome, -static_cast<int>(outcome) * expected.value_or(99));
        }
        REQUIRE(std::ranges::is_sorted(merits, std::greater()));
    }
}

TEST_CASE("where the first mill wins, a forced gain is the distance to the end", "[forced]") {
    const std::string name = GENERATE("three", "four");
    Rules rules = variant_rules(name);
    const Database database = test::solved(rules);
    const Database to_the_end = test::solved(test::unlimited(name, Metric::end));
    for (const Position& position : placing_positions(database, 60)) {
        CAPTURE(to_string(rules.board, position));
        const RatedMove best = rate_moves(database, position, {.horizon = max_horizon}).front();
        REQUIRE(plies_of(best) == evaluate(to_the_end, position).distance);
        if (best.forced) REQUIRE(best.forced->gain == Gain::game);
    }
}

TEST_CASE("the best line of three takes the nine plies of the game", "[forced]") {
    const Database database = test::solved(variant_rules("three"));
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        CHECK(best_line(database, Game(database.rules()), {.seed = seed}).size() == 9);
    }
}

TEST_CASE("a loser that may slide while placing blocks a mill all the same", "[forced]") {
    Rules rules = variant_rules("three");
    rules.slide_while_placing = true;
    const Database database = test::solved(rules);
    Game game(rules);
    play_moves(game, "b2 a3 c2 a3-a2 c2-c3 a2-a1 a3");  // White threatens b2-b3.
    CHECK(rate_moves(database, game).front().move == parse_move(game, "b3"));
}

TEST_CASE("with no search the loser still meets a threat, and the winner makes one", "[forced]") {
    const Database database = test::solved(variant_rules("three"));
    Game game(database.rules());
    play_moves(game, "b2 a3 c2");
    CHECK(rate_moves(database, game, {.horizon = 0}).front().move == parse_move(game, "a2"));
    game = Game(database.rules());
    play_moves(game, "b2 b3");
    const RatedMove pressing = rate_moves(database, game, {.horizon = 0}).front();
    CHECK(std::ranges::count(pressing.reasons, Reason::threatens_mill) == 1);
    CHECK(!pressing.forced);
}

TEST_CASE("a budget leaves gains out, says so, and reports no wrong one", "[forced]") {
    const Database database = test::solved(variant_rules("five"));
    int cut = 0;
    for (const Position& position : placing_positions(database, 40)) {
        const std::vector<RatedMove> exact = rate_moves(database, position);
        for (const RatedMove& rated : rate_moves(database, position, {.blocks = 1})) {
            const RatedMove& same = *std::ranges::find(exact, rated.move, &RatedMove::move);
            REQUIRE(plies_of(rated) == (rated.cut_short ? std::nullopt : plies_of(same)));
            cut += rated.cut_short ? 1 : 0;
        }
    }
    CHECK(cut > 0);
}

TEST_CASE("a review says how a mistake loses", "[forced]") {
    const Database database = test::solved(variant_rules("three"));
    Game game(database.rules());
    play_moves(game, "a3 b2 c3 a2");  // Black ignores the threat on b3.
    const ReviewedMove mistake = review(database, record_of(game)).moves.back();
    CHECK(describe_refutation(database.rules().board, mistake) ==
          "loses the game by force in 2 plies: b3");
}

TEST_CASE("a horizon out of range is refused", "[forced]") {
    const Database database = test::solved(variant_rules("three"));
    CHECK_THROWS_AS(rate_moves(database, Game(database.rules()), {.horizon = max_horizon + 1}),
                    InputError);
}

}  // namespace
}  // namespace moulin
