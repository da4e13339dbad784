#include "solver/retrograde/late_exits.hpp"

#include <array>
#include <map>
#include <random>

#include "game/variants.hpp"
#include "tests/support/catch.hpp"

namespace moulin {
namespace {

TEST_CASE("in either form, each late exit is taken once, at its distance", "[retrograde]") {
    using C = Cells<std::uint16_t>;
    const bool compact = GENERATE(false, true);
    const Layout layout(variant_rules("five").board);
    MemoryPool pool;
    Table<std::uint16_t> exits(pool, {layout, {3, 3}});
    const SectorIndex& index = exits.index();
    const int slab = index.slabs().back();

    // Past 256 twice over, because the compact form scans for a distance's low byte.
    constexpr int longest = 600;
    std::mt19937 random(1);
    std::map<int, std::array<Offsets, 2>> expected;
    for (std::uint32_t at = 0; at < index.size(slab); ++at) {
        const int distance = at < 4 ? static_cast<int>(at) : static_cast<int>(random() % longest);
        const bool wins = distance > 0 && random() % 2 == 0;
        const bool draws = random() % 8 == 0;
        exits.slab(slab)[at] = draws ? C::draw : wins ? C::win(distance) : C::loss(distance);
        if (draws || distance < 2) continue;
        expected[distance][wins].push_back(at);
    }
    REQUIRE(expected.size() > 100);

    LateExits late(exits, slab, compact);
    for (int distance = 1; distance < longest; ++distance) {
        for (const bool wins : {false, true}) {
            REQUIRE(late.has(wins, distance) == !expected[distance][wins].empty());
            REQUIRE(late.take(wins, distance) == expected[distance][wins]);
        }
    }
    CHECK(late.empty());
}

}  // namespace
}  // namespace moulin
