#include "solver/retrograde/late_exits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "game/variants.hpp"
#include "tests/support/catch.hpp"

namespace moulin {
namespace {

TEST_CASE("each late exit is taken once, at its distance", "[retrograde]") {
    using C = Cells<std::uint16_t>;
    const Layout layout(variant_rules("five").board);
    MemoryPool pool;
    Table<std::uint16_t> exits(pool, {layout, {3, 3}});
    const SectorIndex& index = exits.index();
    const int slab = index.slabs().back();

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

    LateExits late(exits, slab);
    for (int distance = 1; distance < longest; ++distance) {
        for (const bool wins : {false, true}) {
            REQUIRE(late.has(wins, distance) == !expected[distance][wins].empty());
            REQUIRE(late.take(wins, distance) == expected[distance][wins]);
        }
    }
    CHECK(late.empty());
}

TEST_CASE("late exits may lie further apart than two bytes count", "[retrograde]") {
    const Layout layout(variant_rules("nine").board);
    MemoryPool pool;
    Table<Byte> exits(pool, {layout, {7, 5}});
    const int slab = std::ranges::max(exits.index().slabs(), {},
                                      [&](int each) { return exits.index().size(each); });
    const Offsets expected{0, 65'534, 131'069, 196'605, 196'606, 327'676};
    REQUIRE(exits.index().size(slab) > expected.back());
    std::ranges::fill(exits.slab(slab), Cells<Byte>::draw);
    for (const std::uint32_t at : expected) exits.slab(slab)[at] = Cells<Byte>::win(3);
    CHECK(LateExits(exits, slab).take(true, 3) == expected);
}

}  // namespace
}  // namespace moulin
