#include "game/options/idle_rules.hpp"

#include <set>
#include <string_view>
#include <vector>

#include "game/moves.hpp"
#include "indexing/sector_graph.hpp"
#include "indexing/symmetric_rows.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace moulin::idle_rules {
namespace {

/// Whether any board of the game has other moves, bans, another ending or another limit.
bool play_differs(const Rules& one, const Rules& other) {
    const SectorGraph graph(one);
    const Layout layout(one.board);
    bool differs = false;
    for (const Sector sector : graph.sectors()) {
        for_each_class_of({layout, sector}, [&](const Position& position, std::uint64_t) {
            const std::vector<Move> moves = legal_moves(one, position);
            const std::vector<Move> others = legal_moves(other, position);
            differs = differs || moves != others ||
                      ending_on_board(one, position) != ending_on_board(other, position);
            for (std::size_t i = 0; i < moves.size() && !differs; ++i) {
                const bool goes_on = !ending_on_board(one, after(position, moves[i]));
                differs = (goes_on && moves[i].bans_return != others[i].bans_return) ||
                          (is_quiet(moves[i]) &&
                           move_limit_in(one, position) != move_limit_in(other, position));
            }
        });
    }
    return differs;
}

TEST_CASE("a rule that is called idle changes nothing on any board", "[idle]") {
    std::set<std::string_view> met;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Rules rules = test::random_house_rules(seed, 6 + static_cast<int>(seed % 2),
                                               3 + static_cast<int>(seed % 3));
        rules.first_mill_wins = seed % 5 < 2;
        for (const Rule& rule : rule_table()) {
            const int value = rule.get(rules).value_or(0);
            const int other = rule.words.empty() ? (value == 3 ? 4 : 3) : (value == 0 ? 1 : 0);
            if (!why_idle(rules, rule, other)) continue;
            Rules changed = rules;
            rule.set(changed, other);
            CAPTURE(seed, rule.key);
            CHECK(!play_differs(rules, changed));
            met.insert(rule.key);
        }
    }
    // All but the stones, sliding while placing, the first mill and the distance.
    CHECK(met.size() == rule_table().size() - 4);
}

}  // namespace
}  // namespace moulin::idle_rules
