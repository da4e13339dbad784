#include <algorithm>
#include <stdexcept>

#include "analysis/data/sampling.hpp"
#include "db/database.hpp"
#include "db/format/chains.hpp"
#include "game/variants.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

int deepest_search(const Database& database) {
    int deepest = 0;
    for (const Sector sector : database.graph().sectors()) {
        deepest = std::max(deepest, database.search_depth(sector));
    }
    return deepest;
}

TEST_CASE("a search gives the oracle's values under random rules", "[search]") {
    unsigned with_chains = 0;
    constexpr unsigned games = 24;
    for (unsigned seed = 0; seed < games; ++seed) {
        const int plies = seed % 4 == 0 ? max_search_plies : 2 + static_cast<int>(seed % 2);
        CAPTURE(seed, plies);
        const test::TemporaryFolder folder;
        test::copy_smallest(test::solved(test::random_rules(seed, 9, 4)), folder.path(), plies);
        const Database database(folder.path());
        const std::vector<std::string> faults = test::compare_with_oracle(database).faults;
        CAPTURE(faults);
        CHECK(faults.empty());
        CHECK(deepest_search(database) <= plies + 1);
        if (deepest_search(database) > 1) ++with_chains;
    }
    CHECK(with_chains > games / 2);
}

TEST_CASE("a derived sector in memory has the values that were solved", "[search]") {
    for (unsigned seed = 0; seed < 16; ++seed) {
        const Database whole = test::solved(test::random_house_rules(seed, 8, 5));
        const test::TemporaryFolder folder;
        test::copy_smallest(whole, folder.path(), 1 + static_cast<int>(seed % 4));
        const Database smallest(folder.path());
        for (const Sector sector : whole.graph().sectors()) {
            CAPTURE(seed, to_string(sector));
            CHECK(!smallest.with_sectors_in_memory({&sector, 1}, 1));
            const Database held = smallest.with_sectors_in_memory({&sector, 1}, 1 << 20).value();
            held.for_each_class(sector, [&](auto positions, auto values) {
                CHECK(std::ranges::equal(values, whole.lookup(positions)));
            });
        }
    }
}

TEST_CASE("a checkpoint that throws stops each kind of work", "[search]") {
    const Database whole = test::solved(variant_rules("five"));
    const Database stopped = whole.with_checkpoint([] { throw std::range_error("stop"); });
    const Position start = start_position(whole.rules());
    const Sector sector{3, 3};
    CHECK_THROWS_AS(stopped.lookup(start), std::range_error);
    CHECK_THROWS_AS(stopped.lookup({&start, 1}), std::range_error);
    CHECK_THROWS_AS(stopped.for_each_class(sector, [](auto, auto) {}), std::range_error);
    CHECK_THROWS_AS(stopped.with_sectors_in_memory({&sector, 1}, 1 << 20), std::range_error);
    CHECK_NOTHROW(whole.lookup(start));
}

TEST_CASE("an open database follows a repack from one depth to another", "[search]") {
    Rules rules = test::unlimited("five", Metric::end);
    rules.stones = {4, 4};
    rules.slide_while_placing = GENERATE(false, true);
    const Database whole = test::solved(rules);
    const test::TemporaryFolder folder;
    test::copy_smallest(whole, folder.path(), 1);

    const Database database(folder.path(), 0);
    Random random(1);
    for (const int plies : {3, 2, 1}) {
        for (const Sector sector : whole.graph().sectors()) {
            if (random.below(2) == 0) static_cast<void>(database.summary(sector));
        }
        test::make_smallest(folder.path(), plies);
        for (const Sector sector : whole.graph().sectors()) {
            const Position position = random_position(rules.board, sector, random);
            CAPTURE(plies, to_string(sector));
            CHECK(database.lookup(position) == whole.lookup(position));
        }
    }
}

}  // namespace
}  // namespace moulin
