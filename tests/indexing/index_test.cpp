#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "game/moves.hpp"
#include "game/variants.hpp"
#include "indexing/sector_graph.hpp"
#include "indexing/sector_index.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

using Stones = std::pair<std::uint32_t, std::uint32_t>;

Position turned(const Symmetry& symmetry, Position position) {
    position.mover.stones = image(symmetry, position.mover.stones);
    position.opponent.stones = image(symmetry, position.opponent.stones);
    return position;
}

/// The same for all the boards of a symmetry class, and for no others.
Stones least_image(const std::vector<Symmetry>& symmetries, const Position& position) {
    Stones least{~0U, ~0U};
    for (const Symmetry& symmetry : symmetries) {
        const Position other = turned(symmetry, position);
        least = std::min(least, {other.mover.stones.bits(), other.opponent.stones.bits()});
    }
    return least;
}

Position random_position(std::mt19937& random, const Board& board, Sector sector) {
    Position position{{{}, sector.hand_mover}, {{}, sector.hand_opponent}};
    while (sector_of(position) != sector) {
        const auto point = static_cast<Point>(random() % board.size());
        Side& side =
            position.mover.stones.size() < sector.mover ? position.mover : position.opponent;
        if (!position.occupied().contains(point)) side.stones = side.stones.with(point);
    }
    return position;
}

/// By Burnside's lemma: the mean number of boards that a symmetry leaves as they are.
std::uint64_t count_classes(const Board& board, Sector sector) {
    const std::vector<Symmetry> symmetries = fold(board).symmetries;
    std::uint64_t fixed = 0;
    for (const Symmetry& symmetry : symmetries) {
        // The ways to fill the cycles so far, by the numbers of stones.
        std::vector ways(sector.mover + 1, std::vector<std::uint64_t>(sector.opponent + 1));
        ways[0][0] = 1;
        PointSet seen;
        for (const Point first : board.points()) {
            int length = 0;
            for (Point point = first; !seen.contains(point); point = symmetry[number(point)]) {
                seen = seen.with(point);
                ++length;
            }
            for (int mover = sector.mover; length > 0 && mover >= 0; --mover) {
                for (int opponent = sector.opponent; opponent >= 0; --opponent) {
                    ways[mover][opponent] +=
                        (mover >= length ? ways[mover - length][opponent] : 0) +
                        (opponent >= length ? ways[mover][opponent - length] : 0);
                }
            }
        }
        fixed += ways.back().back();
    }
    return fixed / symmetries.size();
}

/// One game for each built-in board, Lasker Morris, and random boards of many sizes.
std::vector<Rules> games() {
    std::vector<Rules> all;
    for (const char* name : {"four", "six", "seven", "nine", "twelve", "sesotho", "lasker"}) {
        all.push_back(variant_rules(name));
    }
    for (const int points : {4, 8, 9, 12, 15, 18, 21, 24, 26}) {
        all.push_back(test::random_rules(points, points, 6));
    }
    return all;
}

TEST_CASE("key points are renumbered past any skipped ones, and back", "[indexing]") {
    int wrong = 0;
    for (KeyBits skipped = 0; skipped < 1U << max_key_points; ++skipped) {
        const BitSkipper skipper(skipped);
        KeyBits next = 1;
        for (KeyBits point = 1; point < 1U << max_key_points; point *= 2) {
            if ((point & skipped) != 0) continue;
            wrong += skipper.squeeze(point) != next || skipper.spread(next) != point ? 1 : 0;
            next *= 2;
        }
        wrong += skipper.squeeze(skipped) != 0 ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("the built-in boards have all their symmetries", "[indexing]") {
    // Those of a square, and twice as many where the outer and inner squares can change places.
    const auto [name, count] = GENERATE(table<std::string, std::size_t>(
        {{"three", 8}, {"six", 16}, {"seven", 8}, {"nine", 16}, {"twelve", 16}, {"sesotho", 8}}));
    CAPTURE(name);
    const std::vector<Symmetry> symmetries = fold(variant_rules(name).board).symmetries;
    CHECK(std::set(symmetries.begin(), symmetries.end()).size() == count);
}

TEST_CASE("a symmetry keeps edges, mills and the lane points", "[indexing]") {
    for (const Rules& rules : games()) {
        const Board& board = rules.board;
        CAPTURE(rules.name, board.size());
        const Folding folding = fold(board);
        for (const Symmetry& symmetry : folding.symmetries) {
            REQUIRE(image(symmetry, board.points()) == board.points());
            REQUIRE(image(symmetry, folding.lane_points) == folding.lane_points);
            for (const Point point : board.points()) {
                REQUIRE(image(symmetry, board.neighbours(point)) ==
                        board.neighbours(symmetry[number(point)]));
            }
            for (const PointSet mill : board.mills()) {
                REQUIRE(std::ranges::count(board.mills(), image(symmetry, mill)) == 1);
            }
        }
    }
}

TEST_CASE("under every symmetry, a position's index leads back to its class", "[indexing]") {
    std::mt19937 random(1);
    for (const Rules& rules : games()) {
        const Layout layout(rules.board);
        const std::vector<Symmetry> symmetries = fold(rules.board).symmetries;
        const std::vector<Sector> sectors = SectorGraph(rules).sectors();
        for (int round = 0; round < 100; ++round) {
            const SectorIndex index(layout, sectors[random() % sectors.size()]);
            const Position position = random_position(random, rules.board, index.sector());
            const Stones expected = least_image(symmetries, position);
            CAPTURE(rules.name, rules.board.size(), round);
            for (const Symmetry& symmetry : symmetries) {
                const std::uint64_t number = index.index(turned(symmetry, position));
                REQUIRE(number < index.size());
                const Position back = index.position(number);
                REQUIRE(sector_of(back) == index.sector());
                REQUIRE(least_image(symmetries, back) == expected);
            }
            for (const std::uint64_t number : {0UL, random() % index.size(), index.size() - 1}) {
                REQUIRE(index.index(index.position(number)) == number);
            }
        }
    }
}

TEST_CASE("an index has no gaps, and holds every class", "[indexing]") {
    const auto [name, sector] = GENERATE(table<std::string, Sector>({
        {"four", {0, 0}},
        {"four", {4, 4}},
        {"six", {3, 3}},
        {"six", {14, 2}},
        {"seven", {2, 3}},
        {"nine", {3, 2}},
        {"twelve", {0, 4}},
        {"sesotho", {2, 2}},
    }));
    CAPTURE(name, to_string(sector));
    const Board board = variant_rules(name).board;
    const std::vector<Symmetry> symmetries = fold(board).symmetries;
    const Layout layout(board);
    const SectorIndex index(layout, sector);
    std::set<Stones> classes;
    std::uint64_t round_trips = 0;
    for (std::uint64_t number = 0; number < index.size(); ++number) {
        const Position position = index.position(number);
        round_trips += sector_of(position) == sector && index.index(position) == number ? 1 : 0;
        classes.insert(least_image(symmetries, position));
    }
    CHECK(round_trips == index.size());
    CHECK(classes.size() == count_classes(board, sector));
}

TEST_CASE("26 points with little or no symmetry have a small layout, and a long index",
          "[indexing]") {
    const auto [joint, symmetries] = GENERATE(table<int, int>({{2, 1}, {23, 2}}));
    const Board board = test::forked_line(joint).board;
    const Layout layout(board);
    CHECK(layout.symmetries() == symmetries);
    CHECK(layout.bytes() < 64 << 20);

    const SectorIndex index(layout, {9, 9});
    CHECK(index.size() == count_classes(board, {9, 9}));
    for (const std::uint64_t number : {1UL << 31, 1UL << 32, index.size() - 1}) {
        CHECK(index.index(index.position(number)) == number);
    }
}

TEST_CASE("the index of nine is at most 1% larger than the number of classes", "[indexing]") {
    const Rules rules = variant_rules("nine");
    REQUIRE(count_classes(rules.board, {3, 3}) == 140'621 + 28'736 + 269);  // As published.
    const Layout layout(rules.board);
    const SectorGraph graph(rules);
    std::uint64_t positions = 0;
    std::uint64_t classes = 0;
    for (const Sector sector : graph.sectors()) {
        positions += SectorIndex(layout, sector).size();
        classes += count_classes(rules.board, sector);
    }
    CHECK(positions >= classes);
    CHECK(positions - classes <= classes / 100);
}

TEST_CASE("nine has 49 sectors with nothing in hand, and 269 others", "[indexing]") {
    const std::vector<Sector> sectors = SectorGraph(variant_rules("nine")).sectors();
    CHECK(sectors.size() == 49 + 269);
    CHECK(std::ranges::count_if(sectors, [](Sector sector) {
              return sector.hand_mover + sector.hand_opponent == 0;
          }) == 49);
}

TEST_CASE("a game contains no sector with counts out of range", "[indexing]") {
    const SectorGraph graph(variant_rules("nine"));
    CHECK(graph.contains({4, 3, 0, 0}));
    // Their slots would be that of 4-3-0-0, or lie outside the table.
    CHECK(!graph.contains({3, 19, 0, 0}));
    CHECK(!graph.contains({5, -13, 0, 0}));
    CHECK(!graph.contains({0, 0, 99, 9}));
}

TEST_CASE("a sector comes after its successors, or next to its mirror", "[indexing]") {
    for (const Rules& rules : games()) {
        const SectorGraph graph(rules);
        std::map<Sector, int> places;
        for (const Sector sector : graph.sectors()) places.emplace(sector, places.size());
        REQUIRE(places.size() == graph.sectors().size());
        REQUIRE(places.contains(sector_of(start_position(rules))));
        for (const Sector sector : graph.sectors()) {
            CAPTURE(rules.name, to_string(sector));
            for (const Sector successor : graph.successors(sector)) {
                const bool in_cycle = successor == mirror(sector) && graph.slides(successor);
                REQUIRE(places.at(successor) < places.at(sector) + (in_cycle ? 2 : 0));
            }
        }
    }
}

TEST_CASE("every move leads to a successor of its sector, or ends the game", "[indexing]") {
    std::mt19937 random(2);
    for (const Rules& rules : games()) {
        const SectorGraph graph(rules);
        for (int round = 0; round < 300; ++round) {
            const Sector sector = graph.sectors()[random() % graph.sectors().size()];
            const Position position = random_position(random, rules.board, sector);
            CAPTURE(rules.name, to_string(sector));
            for (const Move& move : legal_moves(rules, position)) {
                const Sector reached = sector_of(after(position, move));
                if (is_lost(reached)) continue;
                REQUIRE(std::ranges::count(graph.successors(sector), reached) == 1);
            }
        }
    }
}

}  // namespace
}  // namespace moulin
