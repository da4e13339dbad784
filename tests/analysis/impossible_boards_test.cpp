#include "analysis/data/impossible_boards.hpp"

#include <cstdint>
#include <vector>

#include "analysis/symmetries.hpp"
#include "game/moves.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "indexing/symmetric_rows.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace moulin::impossible_boards {
namespace {

/// Counts of unfinished symmetry classes, but for `reached`.
struct Census {
    std::uint64_t reached = 0;
    std::uint64_t impossible = 0;
    std::uint64_t caught = 0;
    std::uint64_t wrongly_dropped = 0;
};

/// Holds the quick tests against a plain search forwards from the start.
Census take_census(const Rules& rules) {
    const Symmetries symmetries(rules.board);
    PositionClasses reached;
    std::vector waiting{start_position(rules, Color::white), start_position(rules, Color::black)};
    while (!waiting.empty()) {
        const Position position{waiting.back().mover, waiting.back().opponent};
        waiting.pop_back();
        if (is_lost(sector_of(position))) continue;
        if (!reached.insert(symmetries.class_of(position)).second) continue;
        for (const Move& move : legal_moves(rules, position))
            waiting.push_back(after(position, move));
    }

    Census census{reached.size()};
    const SectorGraph graph(rules);
    const Layout layout(rules.board);
    for (const Sector sector : graph.sectors()) {
        for_each_class_of({layout, sector}, [&](const Position& position, std::uint64_t) {
            if (ending_on_board(rules, position)) return;
            const bool possible = reached.contains(symmetries.class_of(position));
            census.impossible += possible ? 0 : 1;
            if (!is_proved_impossible(graph, position)) return;
            ++(possible ? census.wrongly_dropped : census.caught);
        });
    }
    return census;
}

TEST_CASE("no board that play reaches is called impossible, under any rules", "[impossible]") {
    Census sum;
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Rules rules = test::random_house_rules(seed, 7 + static_cast<int>(seed % 3), 6);
        const Census census = take_census(rules);
        CAPTURE(seed);
        CHECK(census.wrongly_dropped == 0);
        sum.impossible += census.impossible;
        sum.caught += census.caught;
    }
    CAPTURE(sum.caught, sum.impossible);
    CHECK(sum.caught > sum.impossible * 3 / 4);
}

TEST_CASE("mills, captures and the last move must fit each other", "[impossible]") {
    const auto [text, impossible] = GENERATE(table<std::string, bool>({
        {"WWW/BB./.../....../.../.../..B w 6 6", true},   // A mill that took nothing.
        {"WWW/B../.../....../.../.../..B w 6 6", false},  // It took one stone.
        {"WW./B../.../....../.../.../W.B w 6 6", true},   // A capture with no mill.
        {"WWW/.../.../WBB.../.../.../W.B w 4 4", false},  // Two mills, closed one after the other.
        // Black has just moved, but none of its stones has an empty point to have come from.
        {"BWB/W.W/W.W/W....W/.../W../BWB w 0 0", true},
    }));
    const Rules rules = variant_rules("nine");
    CAPTURE(text);
    CHECK(is_proved_impossible(SectorGraph(rules), parse_position(rules, text)) == impossible);
}

TEST_CASE("nearly all impossible boards of Six Men's Morris are found", "[.slow][impossible]") {
    const Census census = take_census(variant_rules("six"));
    CAPTURE(census.caught, census.impossible);
    CHECK(census.reached == 1'537'201);
    CHECK(census.wrongly_dropped == 0);
    CHECK(census.caught > census.impossible * 9 / 10);
}

}  // namespace
}  // namespace moulin::impossible_boards
