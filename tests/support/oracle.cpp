#include "tests/support/oracle.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace moulin::test {
namespace {

template <class Visit>
void for_each_point(std::uint32_t points, Visit visit) {
    for (; points != 0; points &= points - 1) visit(std::countr_zero(points));
}

Sector turned(Sector sector) {
    return {sector.opponent, sector.mover, sector.hand_opponent, sector.hand_mover};
}

int merit(Value value) {
    return static_cast<int>(value.outcome) * (100'000 - value.distance);
}

}  // namespace

Oracle::Oracle(Rules rules)
    : rules_(std::move(rules)),
      half_((rules_.board.size() + 1) / 2),
      points_((1U << rules_.board.size()) - 1),
      ternary_(1U << half_) {
    for (const Line& line : rules_.board.lines()) {
        Bits members = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            members |= 1U << number(line[i]);
            if (i == 0) continue;
            neighbours_[number(line[i])] |= 1U << number(line[i - 1]);
            neighbours_[number(line[i - 1])] |= 1U << number(line[i]);
        }
        if (line.size() < 3) continue;
        mills_.push_back(members);
        for (const Point point : line) mills_at_[number(point)].push_back(members);
    }

    for (Bits set = 1; set < ternary_.size(); ++set)
        ternary_[set] = set % 2 + 3 * ternary_[set / 2];
    ranks_.resize(2 * ternary_.back() + 1);
    for (Bits mover = 0; mover < ternary_.size(); ++mover) {
        for (Bits opponent = 0; opponent < ternary_.size(); ++opponent) {
            if ((mover & opponent) != 0) continue;
            std::vector<Stones>& list = halves_[{std::popcount(mover), std::popcount(opponent)}];
            ranks_[code(mover, opponent)] = list.size();
            list.push_back({mover, opponent});
        }
    }
}

std::uint32_t Oracle::code(Bits mover, Bits opponent) const {
    return ternary_[mover] + 2 * ternary_[opponent];
}

Oracle::Entry& Oracle::entry(Node node) const {
    const auto [mover, opponent] = node.stones;
    const Bits lower = (1U << half_) - 1;
    return node.table->entries[node.table->starts[code(mover >> half_, opponent >> half_)] +
                               ranks_[code(mover & lower, opponent & lower)]];
}

/// In the order of the entries.
template <class Visit>
void Oracle::for_each_board(Table& table, Visit visit) {
    for (const auto& [counts, uppers] : halves_) {
        const auto lowers = halves_.find(
            {table.sector.mover - counts.first, table.sector.opponent - counts.second});
        if (lowers == halves_.end()) continue;
        for (const Stones upper : uppers) {
            if ((upper.mover | upper.opponent) << half_ > points_) continue;
            for (const Stones lower : lowers->second) {
                visit(Node{&table,
                           {upper.mover << half_ | lower.mover,
                            upper.opponent << half_ | lower.opponent}});
            }
        }
    }
}

Oracle::Table& Oracle::add_table(Sector sector) {
    Table& table = tables_[sector] = {sector, std::vector(ranks_.size(), ~0U), {}};
    std::uint32_t boards = 0;
    for_each_board(table, [&](Node node) {
        auto& start = table.starts[code(node.stones.mover >> half_, node.stones.opponent >> half_)];
        start = std::min(start, boards++);
    });
    table.entries.resize(boards);
    return table;
}

Oracle::Bits Oracle::in_mills(Bits stones) const {
    Bits found = 0;
    for (const Bits mill : mills_) found |= (stones & mill) == mill ? mill : 0;
    return found;
}

bool Oracle::has_mill_at(int point, Bits stones) const {
    bool found = false;
    for (const Bits mill : mills_at_[point]) found |= (stones & mill) == mill;
    return found;
}

Oracle::Bits Oracle::victims(Bits enemy) const {
    if (rules_.mill_capture == MillCapture::always) return enemy;
    const Bits loose = enemy & ~in_mills(enemy);
    return loose != 0 || rules_.mill_capture == MillCapture::never ? loose : enemy;
}

bool Oracle::slides(Sector sector) const {
    return sector.hand_mover == 0 || rules_.slide_while_placing;
}

/// Calls visit(from, to, the mover's stones afterwards), for flights too.
template <class Visit>
void Oracle::for_each_slide(Sector sector, Stones stones, Visit visit) const {
    if (!slides(sector)) return;
    const Bits empty = points_ & ~stones.mover & ~stones.opponent;
    const bool flies = rules_.flying && sector.mover + sector.hand_mover == 3;
    for_each_point(stones.mover, [&](int from) {
        for_each_point(flies ? empty : empty & neighbours_[from],
                       [&](int to) { visit(from, to, stones.mover ^ 1U << from ^ 1U << to); });
    });
}

/// The value of a placement or a capture for the side that makes it.
Value Oracle::exit_value(Landing& landing, Stones reached, bool captures) {
    Sector sector = landing.sector;
    sector.mover -= captures ? 1 : 0;
    if (sector.mover + sector.hand_mover < 3) return {Outcome::win, 1};
    Table*& table = landing.tables[captures ? 1 : 0];
    if (table == nullptr) table = &solved(sector);
    const Entry reply = entry({table, reached});
    if (reply.outcome == Outcome::draw) return {};
    return {-reply.outcome, rules_.metric == Metric::end ? reply.distance + 1 : 1};
}

/// Counts a board's quiet moves. Returns how the game has ended, or else the value of the best
/// other move, which counts as one more.
std::optional<Value> Oracle::open(Node node, Landing& placing, Landing& sliding) {
    const Bits mover = node.stones.mover;
    const Bits opponent = node.stones.opponent;
    const Bits empty = points_ & ~mover & ~opponent;
    std::uint8_t& untried = entry(node).untried = 1;
    if (rules_.first_mill_wins && in_mills(opponent) != 0) return Value{Outcome::loss, 0};
    if (rules_.first_mill_wins && in_mills(mover) != 0) return Value{Outcome::win, 0};
    if (empty == 0 && rules_.full_board == FullBoard::draw) return Value{};

    std::optional<Value> best;
    int quiet_moves = 0;
    const auto consider = [&](Value value) {
        if (!best || merit(value) > merit(*best)) best = value;
    };
    const auto move = [&](Landing& landing, int to, Bits moved) {
        if (best == Value{Outcome::win, 1}) return;
        const bool mill = has_mill_at(to, moved);
        if (mill && rules_.first_mill_wins) return consider({Outcome::win, 1});
        const Bits taken = mill ? victims(opponent) : 0;
        for_each_point(taken, [&](int victim) {
            consider(exit_value(landing, {opponent ^ 1U << victim, moved}, true));
        });
        if (taken != 0) return;
        if (&landing == &placing) return consider(exit_value(landing, {opponent, moved}, false));
        ++quiet_moves;
    };
    if (node.table->sector.hand_mover > 0) {
        for_each_point(empty, [&](int to) { move(placing, to, mover | 1U << to); });
    }
    for_each_slide(node.table->sector, node.stones,
                   [&](int /*from*/, int to, Bits moved) { move(sliding, to, moved); });
    if (!best && quiet_moves == 0) return Value{Outcome::loss, 0};
    untried = quiet_moves + (best ? 1 : 0);
    return best;
}

void Oracle::solve_together(const std::vector<Table*>& tables) {
    const bool cyclic = slides(tables.front()->sector);
    std::map<int, std::vector<std::pair<Node, Outcome>>> exits;  // By distance.
    std::vector<Node> settled;
    const auto learn = [&](Node node, Value move) {
        Entry& known = entry(node);
        if (known.untried == 0 || (move.outcome == Outcome::loss && --known.untried > 0)) return;
        known = {move.outcome, 0, static_cast<std::uint16_t>(move.distance)};
        if (cyclic) settled.push_back(node);
    };

    for (Table* table : tables) {
        const auto [mover, opponent, hand_mover, hand_opponent] = table->sector;
        Landing placing{{opponent, mover + 1, hand_opponent, hand_mover - 1}};
        Landing sliding{turned(table->sector)};
        for_each_board(*table, [&](Node node) {
            const std::optional<Value> exit = open(node, placing, sliding);
            if (!exit || exit->outcome == Outcome::draw) return;
            if (!cyclic) return learn(node, *exit);
            exits[exit->distance].emplace_back(node, exit->outcome);
        });
    }

    for (int distance = 0; !settled.empty() || !exits.empty(); ++distance) {
        if (rules_.move_limit && distance > *rules_.move_limit) break;
        for (const Node child : std::exchange(settled, {})) {
            Table* const parents = child.table == tables.front() ? tables.back() : tables.front();
            const Stones back{child.stones.opponent, child.stones.mover};
            const Value move{-entry(child).outcome, distance};
            // A slide can be taken back, and was quiet unless its mill won or captured.
            for_each_slide(parents->sector, back, [&](int arrived, int /*left*/, Bits before) {
                const bool mill = has_mill_at(arrived, back.mover);
                if (mill && (rules_.first_mill_wins || victims(back.opponent) != 0)) return;
                learn({parents, {before, back.opponent}}, move);
            });
        }
        for (const auto& [node, outcome] : exits[distance]) learn(node, {outcome, distance});
        exits.erase(distance);
    }
}

Oracle::Table& Oracle::solved(Sector sector) {
    if (!tables_.contains(sector)) {
        std::vector<Table*> tables{&add_table(sector)};
        if (slides(sector) && turned(sector) != sector)
            tables.push_back(&add_table(turned(sector)));
        solve_together(tables);
    }
    return tables_.at(sector);
}

void Oracle::for_each(Sector sector, const std::function<void(const Position&, Value)>& visit) {
    for_each_board(solved(sector), [&](Node node) {
        const Entry known = entry(node);
        visit({{PointSet(node.stones.mover), sector.hand_mover},
               {PointSet(node.stones.opponent), sector.hand_opponent}},
              {known.outcome, known.distance});
    });
}

}  // namespace moulin::test
