#include "solver/solve.hpp"

#include <fstream>
#include <future>
#include <sstream>

#include "db/format/sector_head.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "solver/errors.hpp"
#include "solver/kernels/kernel.hpp"
#include "tests/solver/helpers.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin::test {
namespace {

namespace fs = std::filesystem;

/// A small board on which four stones against five can take over 126 plies.
Rules long_game(Metric metric) {
    std::ostringstream board;
    board << std::ifstream(MOULIN_DATA "/long-distances-board.json").rdbuf();
    Rules rules = parse_rules(board.str());
    rules.stones = {5, 5};
    rules.move_limit.reset();
    rules.metric = metric;
    return rules;
}

TEST_CASE("three and four agree with the oracle", "[solver]") {
    for (const char* name : {"three", "four"}) {
        check_agrees(variant_rules(name));
        check_agrees(unlimited(name, Metric::capture));
        check_agrees(unlimited(name, Metric::end));
    }
}

TEST_CASE("five agrees with the oracle", "[solver]") {
    check_agrees(variant_rules("five"));
}

TEST_CASE("each house rule agrees with the oracle", "[solver]") {
    const char* const settings = GENERATE(
        R"("stones": 3)", R"("stones": 4)", R"("stones": 4, "flying": false)",
        R"("stones": 4, "mill_capture": "never")", R"("stones": 4, "mill_capture": "always")",
        R"("stones": 4, "first_mill_wins": true)", R"("stones": 4, "move_limit": null)",
        R"("stones": 4, "distance": "end")", R"("stones": 4, "slide_while_placing": true)",
        R"("stones": 6, "full_board": "draw")", R"("stones": 6, "distance": "end")");
    check_agrees(lattice(settings));
}

TEST_CASE("a move limit cuts the distances just where the oracle does", "[solver]") {
    Rules rules = unlimited("five", Metric::capture);
    const int longest = check_agrees(rules, 7);
    REQUIRE(longest > 20);
    // Around 126, cells change from one byte to two.
    for (const int limit : {1, 2, 3, 10, longest - 1, longest, 126, 127}) {
        rules.move_limit = limit;
        CHECK(check_agrees(rules, 7) == std::min(limit, longest));
    }
}

TEST_CASE("distances too long for a byte agree with the oracle", "[solver]") {
    const Rules rules = long_game(GENERATE(Metric::capture, Metric::end));
    const TemporaryFolder plain;
    solve_in(plain.path(), rules, 9, {});
    const Agreement found = compare_with_oracle(Database(plain.path()), 9);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
    CHECK(found.longest > 126);

    const TemporaryFolder tight;
    solve_in(tight.path(), rules, 9, {.threads = 2, .least_memory = true});
    CHECK((contents_of(tight.path()) == contents_of(plain.path())));
}

TEST_CASE("lists that outgrow the budget stop a solve, with a budget that will do", "[solver]") {
    const Rules rules = long_game(Metric::capture);
    const TemporaryFolder folder;
    SolveOptions options;
    options.job.folder = folder.path();
    options.max_stones = 9;
    options.tuning.longest_coded = 1;  // Nearly every distance then goes in a list.
    options.memory = forecast(rules, options).memory;
    try {
        solve(rules, options);
        FAIL("the lists have fitted");
    } catch (const MemoryShortage& shortage) {
        options.memory = shortage.needed;
    }
    const Solved rest = solve(rules, options);
    CHECK(rest.sectors_left < rest.sectors);
    CHECK((contents_of(folder.path()) == contents_of(solved(rules, 9).folder())));
}

TEST_CASE("a database that lacks a sector does not agree with the oracle", "[solver]") {
    const TemporaryFolder folder;
    solve_in(folder.path(), variant_rules("three"), {}, {});
    fs::remove(sector_path(folder.path(), {0, 0, 3, 3}));
    CHECK(compare_with_oracle(Database(folder.path())).faults ==
          std::vector<std::string>{"0-0-3-3 is missing"});
}

TEST_CASE("three against three on 24 points agrees with the oracle", "[solver]") {
    CHECK(check_agrees(variant_rules("nine"), 6) == 26);
}

TEST_CASE("random boards and rules agree with the oracle", "[solver]") {
    for (unsigned seed = 0; seed < 36; ++seed) {
        check_agrees(random_rules(seed, 5 + seed % 7, 5), {}, way_of_seed(seed));
    }
}

TEST_CASE("every kernel, number of threads and kind of pass gives the same bytes", "[solver]") {
    Rules lasker = unlimited("five", Metric::end);
    lasker.stones = {3, 3};
    lasker.flying = lasker.slide_while_placing = true;
    const std::vector<std::pair<Rules, std::optional<int>>> games{
        {variant_rules("five"), {}},
        {unlimited("seven", Metric::end), 8},
        {unlimited("nine", Metric::capture), 7},
        {lasker, {}}};
    std::vector<Way> ways{way("auto", 2, Tuning{}.dense_share, 3)};
    for (const Kernel& kernel : available_kernels()) {
        ways.push_back(way(kernel.name, 2 + static_cast<int>(ways.size()), always_dense, 255));
    }
    ways.push_back(way("auto", 3, always_sparse, 255));

    for (const auto& [rules, stones] : games) {
        const TemporaryFolder plain;
        solve_in(plain.path(), rules, stones, {});
        const Contents expected = contents_of(plain.path());
        for (const Way& how : ways) {
            CAPTURE(rules.name, how.kernel, how.threads, how.tuning.dense_share);
            const TemporaryFolder other;
            solve_in(other.path(), rules, stones, how);
            CHECK((contents_of(other.path()) == expected));
        }
    }
}

TEST_CASE("six and seven agree with the oracle", "[solver][.slow]") {
    auto seven = std::async(std::launch::async, [] { return agreement(variant_rules("seven")); });
    check_agrees(variant_rules("six"));
    check_agrees(unlimited("five", Metric::end));

    Rules lasker = variant_rules("five");
    lasker.stones = {4, 4};
    lasker.flying = lasker.slide_while_placing = true;
    check_agrees(lasker);
    check_agrees(unlimited("nine", Metric::end), 7);
    check_agrees(variant_rules("twelve"), 6);
    for (unsigned seed = 100; seed < 300; ++seed) {
        check_agrees(random_rules(seed, 4 + seed % 10, 6), {}, way_of_seed(seed));
    }
    const Agreement found = seven.get();
    CHECK(found.boards > 0);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
}

}  // namespace
}  // namespace moulin::test
