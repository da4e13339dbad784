#include "analysis/data/reachable.hpp"

#include <array>
#include <map>
#include <stdexcept>
#include <vector>

#include "analysis/symmetries.hpp"
#include "game/moves.hpp"
#include "game/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin::reachable {
namespace {

using Counts = std::map<Sector, std::array<std::uint64_t, 3>>;  // Losses, draws and wins.

constexpr std::uint64_t enough_memory = 1 << 30;

/// Plays every move of every position, bans and all, up to so many stones on the board.
Counts by_plain_search(const Database& database, int most_stones = max_points) {
    const Rules& rules = database.rules();
    const Symmetries symmetries(rules.board);
    PositionClasses positions;
    PositionClasses boards;
    Counts counts;
    std::vector waiting{start_position(rules, Color::white), start_position(rules, Color::black)};
    while (!waiting.empty()) {
        const Position position = waiting.back();
        waiting.pop_back();
        if (is_lost(sector_of(position)) || position.occupied().size() > most_stones) continue;
        if (!positions.insert(symmetries.class_of(position)).second) continue;
        const Position board{position.mover, position.opponent};
        if (boards.insert(symmetries.class_of(board)).second) {
            ++counts[sector_of(board)][static_cast<int>(database.lookup(board).outcome) + 1];
        }
        for (const Move& move : legal_moves(rules, position)) {
            waiting.push_back(after(position, move));
        }
    }
    return counts;
}

/// It leaves out the sectors that have none, as the plain search does.
Counts counted(const Database& database, const std::vector<Sector>& sectors,
               const ReachableOptions& options = {3, enough_memory}) {
    std::vector<SectorStatistics> rows;
    rows.reserve(sectors.size());
    for (const Sector sector : sectors) rows.push_back(statistics(database, sector));
    count_reachable(database, rows, options);
    Counts counts;
    for (const SectorStatistics& row : rows) {
        const OutcomeCounts found = row.reachable.value();
        const auto [wins, draws, losses] = found.each;
        if (found.total() > 0) counts[row.sector] = {losses, draws, wins};
    }
    return counts;
}

Counts counted(const Database& database) {
    return counted(database, database.graph().sectors());
}

std::uint64_t sum(const Counts& counts) {
    std::uint64_t all = 0;
    for (const auto& [sector, count] : counts) all += count[0] + count[1] + count[2];
    return all;
}

Rules random_game(unsigned seed, int least_points = 7) {
    return test::random_house_rules(seed, least_points + static_cast<int>(seed % 3), 6);
}

void check_random_games(unsigned games, int least_points) {
    for (unsigned seed = 0; seed < games; ++seed) {
        CAPTURE(seed);
        const Database database = test::solved(random_game(seed, least_points));
        CHECK(counted(database) == by_plain_search(database));
    }
}

TEST_CASE("the reachable classes are those of a plain search, under any rules", "[reachable]") {
    for (const char* variant : {"three", "four"}) {
        const Database database = test::solved(variant_rules(variant));
        CHECK(counted(database) == by_plain_search(database));
    }
    check_random_games(20, 7);
}

TEST_CASE("a board that only a banned move leads to is not reachable", "[reachable]") {
    // Few random games have such a board.
    for (const unsigned seed : {31, 55, 330, 590}) {
        CAPTURE(seed);
        Rules rules = random_game(seed);
        const Counts counts = counted(test::solved(rules));
        CHECK(counts == by_plain_search(test::solved(rules)));
        rules.shuttle = Shuttle::allowed;
        CHECK(sum(counts) < sum(counted(test::solved(rules))));
    }
}

TEST_CASE("the reachable classes of larger boards are those of a plain search",
          "[reachable][.slow]") {
    check_random_games(30, 9);

    Rules rules = variant_rules("five");
    rules.stones = {4, 4};
    CHECK(counted(test::solved(rules)) == by_plain_search(test::solved(rules)));

    const Database widest = test::solved(test::forked_line(23));
    const Counts expected = by_plain_search(widest, 5);
    std::vector<Sector> sectors;
    sectors.reserve(expected.size());
    for (const auto& [sector, count] : expected) sectors.push_back(sector);
    CHECK(counted(widest, sectors) == expected);
}

TEST_CASE("every form of a database gives the same reachable classes", "[reachable]") {
    Rules rules = variant_rules("four");
    rules.first_mill_wins = false;
    const Database whole = test::solved(rules);
    const Counts expected = counted(whole);

    const test::TemporaryFolder folder;
    test::copy_smallest(whole, folder.path(), 3);
    CHECK(counted(Database(folder.path())) == expected);

    const Sector endgame{4, 3, 0, 0};
    CHECK(counted(test::solved(rules, 7), {endgame}) == Counts{{endgame, expected.at(endgame)}});
}

TEST_CASE("the count of reachable classes can be refused or stopped", "[reachable]") {
    const Database database = test::solved(variant_rules("four"));
    const std::vector<Sector>& sectors = database.graph().sectors();
    ReachableOptions options{1, 1, [](const auto&) { throw std::range_error("stop"); }};
    CHECK_THROWS_AS(counted(database, sectors, options), Error);
    options.memory = enough_memory;
    CHECK_THROWS_AS(counted(database, sectors, options), std::range_error);
}

}  // namespace
}  // namespace moulin::reachable
