#include <algorithm>
#include <set>

#include "analysis/openings/opening_tree.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "analysis/random.hpp"
#include "analysis/review.hpp"
#include "analysis/summary.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "play/self_play.hpp"
#include "records/opening_book.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin::study {
namespace {

constexpr unsigned mixes = 24;

Database mix(unsigned seed) {
    return test::solved(test::random_house_rules(seed, 8 + static_cast<int>(seed % 3), 5));
}

/// On so small a board, random moves often repeat a position or reach the limit.
Game random_game(const Rules& rules, Random& random, std::size_t plies = 150) {
    Game game(rules);
    while (!game.ending() && game.moves().size() < plies)
        game.play(random.pick(game.legal_moves()));
    return game;
}

TEST_CASE("a tree's lines are legal and rightly valued under any rules", "[analysis][study]") {
    std::size_t positions = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        CAPTURE(seed);
        const Database database = mix(seed);
        Random random(seed);
        const Game root = random_game(database.rules(), random, 3 + seed % 6);
        if (root.ending()) continue;
        OpeningOptions options{3, seed % 4 == 1};
        if (seed % 4 == 2) options = {5, false, Color::black};
        const OpeningTree tree(database, Situation(root), options);
        for (const Opening& opening : tree.openings()) {
            const Game game = OpeningLine{tree.start(), tree.line(opening)}.game(tree.rules());
            REQUIRE(game.position() == opening.position);
            REQUIRE(evaluate(database, game) == opening.evaluation);
            const std::vector<RatedMove> replies = rate_moves(database, game);
            REQUIRE(opening.replies == std::ssize(replies));
            REQUIRE(opening.losing_replies ==
                    std::ranges::count_if(replies, [&](const RatedMove& reply) {
                        return reply.evaluation.outcome < opening.evaluation.outcome;
                    }));
        }
        positions += tree.openings().size();
    }
    CHECK(positions > 500);
}

TEST_CASE("the records of a tree read back as its longest lines", "[analysis][study]") {
    const Database database = test::solved(variant_rules("five"));
    const Rules& rules = database.rules();
    Game root(rules);
    play_moves(root, "a5 b4 c5");
    const OpeningTree tree(database, Situation(root), {3});
    std::multiset<std::string> leaves;
    for (const Opening& opening : tree.openings()) {
        if (opening.children == 0) leaves.insert(to_string(rules.board, tree.line(opening)));
    }

    const std::size_t limit = GENERATE(max_positions_in_record, std::size_t{40});
    std::string text;
    int records = 0;
    const auto write = [&](const Record& record) {
        text += to_string(rules.board, record);
        ++records;
    };
    for_each_record(tree, write, limit);
    CHECK((records == 1) == (limit > tree.openings().size()));
    std::multiset<std::string> read;
    for (const OpeningLine& line : read_opening_book(rules, text)) {
        read.insert(to_string(rules.board, line.moves));
    }
    CHECK(read == leaves);
}

TEST_CASE("a summary finds the mistakes of the reviews under any rules", "[analysis][study]") {
    int by_history = 0;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        CAPTURE(seed);
        const Database database = mix(seed);
        Random random(seed);
        Summary summary(database);
        std::uint64_t by_white = 0;
        std::uint64_t on_the_board = 0;
        for (int game = 1; game <= 20; ++game) {
            const Record record = record_of(random_game(database.rules(), random));
            summary.add(record, "", game);
            for (const ReviewedMove& move : review(database, record).moves) {
                if (!move.is_mistake()) continue;
                by_white += move.side() == Color::white ? 1 : 0;
                Record alone;
                alone.start = move.setup;
                alone.start.position.quiet_plies = 0;
                alone.moves.push_back({move.move});
                const bool is_of_history = !review(database, alone).moves.at(0).is_mistake();
                by_history += is_of_history ? 1 : 0;
                on_the_board += is_of_history ? 0 : 1;
            }
        }
        const std::vector<PlayerSummary> players = summary.players();
        REQUIRE(players.at(players.at(0).name == "White" ? 0 : 1).mistakes() == by_white);
        std::uint64_t listed = 0;
        for (const Pitfall& pitfall : summary.pitfalls(1'000'000)) {
            for (const Pitfall::Played& played : pitfall.played) {
                REQUIRE(played.outcome < pitfall.outcome);
                listed += played.times;
            }
        }
        REQUIRE(listed == on_the_board);
    }
    CHECK(by_history > 0);
}

TEST_CASE("recorded puzzles replay, and end as they say, under any rules", "[analysis][study]") {
    std::set<std::optional<std::string>> kinds;
    for (unsigned seed = 0; seed < mixes; ++seed) {
        CAPTURE(seed);
        const Database database = mix(seed);
        const GameSource games = self_play(database, seed);
        RecordedPuzzles found(database, {});
        for (int game = 1; game <= 15; ++game) found.add(record_of(games()), "", game);
        for (const Puzzle& puzzle : found.puzzles()) {
            const Game game = OpeningLine{puzzle.position, puzzle.solution}.game(database.rules());
            const Outcome last = evaluate(database, game).outcome;
            const bool is_solvers_turn = puzzle.solution.size() % 2 == 0;
            REQUIRE((is_solvers_turn ? last : -last) == puzzle.evaluation.outcome);
            const std::optional<std::string> kind = last_ply_of(database.rules(), puzzle);
            if (kind) REQUIRE((kind == "end") == game.ending().has_value());
            if (kind && kind != "end") REQUIRE(!is_quiet(puzzle.solution.back()));
            kinds.insert(kind);
        }
    }
    CHECK(kinds.size() >= 3);
}

}  // namespace
}  // namespace moulin::study
