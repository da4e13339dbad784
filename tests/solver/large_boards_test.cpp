#include "tests/solver/helpers.hpp"
#include "tests/support/games.hpp"

namespace moulin::test {
namespace {

/// On so large a board, the lists of long distances that some seeds force outgrow the least memory.
Way roomy_way(unsigned seed) {
    Way result = way_of_seed(seed);
    result.least_memory &= result.tuning.longest_coded == Tuning{}.longest_coded;
    return result;
}

TEST_CASE("random boards of 25 and 26 points agree with the oracle", "[solver][large]") {
    for (const unsigned seed : {0, 1}) {
        Rules rules = random_rules(seed, 25 + static_cast<int>(seed), 3);
        rules.flying = false;  // Flights take the oracle several times as long.
        check_agrees(rules, {}, roomy_way(seed));
    }
}

TEST_CASE("more boards of 25 and 26 points agree with the oracle", "[solver][large][.slow]") {
    for (unsigned seed = 2; seed < 14; ++seed) {
        check_agrees(random_rules(seed, 25 + static_cast<int>(seed % 2), 3), {}, roomy_way(seed));
    }
}

TEST_CASE("a symmetry of two points in 26 agrees with the oracle", "[solver][large][.slow]") {
    check_agrees(forked_line(23));
}

TEST_CASE("captures on 25 and 26 points agree with the oracle", "[solver][large][.slow]") {
    for (unsigned seed = 20; seed < 24; ++seed) {
        Rules rules = random_house_rules(seed, 25 + static_cast<int>(seed % 2), 4);
        rules.stones = {4, 3};
        check_agrees(rules, {}, roomy_way(seed));
    }
}

}  // namespace
}  // namespace moulin::test
