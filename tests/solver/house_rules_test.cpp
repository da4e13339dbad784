#include "game/variants.hpp"
#include "solver/repack/repack.hpp"
#include "solver/verify/verify.hpp"
#include "tests/solver/helpers.hpp"
#include "tests/support/games.hpp"

namespace moulin::test {
namespace {

/// Returns how many positions with a ban were met.
std::uint64_t check_solves_and_proves(const Rules& rules, const Way& how = {}) {
    CAPTURE(to_json(rules), how.kernel, how.threads);
    const TemporaryFolder folder;
    solve_in(folder.path(), rules, {}, how);
    const Database database(folder.path());
    const Agreement found = compare_with_oracle(database);
    CAPTURE(found.faults);
    CHECK(found.boards > 0);
    CHECK(found.faults.empty());
    Job job;
    job.folder = folder.path();
    job.threads = 1;
    CHECK(prove(job, database.graph().sectors(), {.size = 100}).holds());
    return found.banned;
}

TEST_CASE("double captures, handicaps and other limits agree with the oracle", "[solver][house]") {
    const char* const settings = GENERATE(
        R"("stones": 5, "captures": "each-mill")",
        R"("stones": 5, "captures": "each-mill", "mill_capture": "never", "distance": "end")",
        R"("stones": 4, "endgame_limit": 3)", R"("stones": 4, "fly_at": 4)",
        R"("stones": [5, 3], "distance": "end")", R"("stones": [3, 5], "move_limit": 1)",
        R"("stones": 4, "slide_while_placing": true, "fly_while_placing": false)");
    check_solves_and_proves(lattice(settings));
}

TEST_CASE("the ban agrees with the oracle, which holds it as plain state", "[solver][house]") {
    const std::string settings =
        GENERATE(R"("stones": 5)", R"("stones": 5, "distance": "end", "fly_at": 4)",
                 R"("stones": [5, 4], "move_limit": 3, "mill_capture": "always")");
    CHECK(check_solves_and_proves(lattice(settings + R"(, "shuttle": "banned")")) > 0);
}

TEST_CASE("random mixes of the house rules agree with the oracle", "[solver][house]") {
    std::uint64_t banned = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        const Rules rules = random_house_rules(seed, 7 + seed % 4, 5);
        banned += check_solves_and_proves(rules, way_of_seed(seed));
    }
    CHECK(banned > 0);
}

TEST_CASE("the house rules survive a repack", "[solver][house]") {
    const bool values_only = GENERATE(false, true);
    const TemporaryFolder folder;
    solve_in(folder.path(),
             lattice(R"("stones": [5, 4], "shuttle": "banned", "captures": "each-mill",
                        "move_limit": null)"),
             {}, {});
    RepackOptions options;
    options.job.folder = folder.path();
    options.smallest = true;
    options.values_only = values_only;
    options.search = 2;
    repack(options);
    const Database database(folder.path());
    const auto is_searched = [&](Sector sector) { return database.search_depth(sector) > 0; };
    CHECK(std::ranges::any_of(database.graph().sectors(), is_searched));
    const Agreement found = compare_with_oracle(database);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
    CHECK(found.banned > 0);
}

TEST_CASE("larger mixes of the house rules agree with the oracle", "[solver][house][.slow]") {
    for (unsigned seed = 100; seed < 250; ++seed) {
        check_solves_and_proves(random_house_rules(seed, 8 + seed % 5, 6), way_of_seed(seed));
    }
    Rules seven = variant_rules("seven");
    seven.stones = {5, 5};
    seven.captures = Captures::each_mill;
    seven.shuttle = Shuttle::banned;
    CHECK(check_solves_and_proves(seven) > 0);
}

}  // namespace
}  // namespace moulin::test
