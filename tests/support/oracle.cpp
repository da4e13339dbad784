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

Sector after_placement(Sector sector) {
    return {sector.opponent, sector.mover + 1, sector.hand_opponent, sector.hand_mover - 1};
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
        if (line.size() < 3 || std::ranges::count(mills_, members) > 0) continue;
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

int Oracle::mills_at(int point, Bits stones) const {
    int found = 0;
    for (const Bits mill : mills_at_[point]) found += (stones & mill) == mill ? 1 : 0;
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

std::optional<int> Oracle::limit(Sector sector) const {
    const bool endgame = sector.hand_mover == 0 && sector.hand_opponent == 0 &&
                         (sector.mover == 3 || sector.opponent == 3);
    const bool shorter =
        rules_.endgame_limit && (!rules_.move_limit || rules_.endgame_limit < rules_.move_limit);
    return endgame && shorter ? rules_.endgame_limit : rules_.move_limit;
}

/// Calls visit(from, to, the mover's stones afterwards), for flights too.
template <class Visit>
void Oracle::for_each_slide(Sector sector, Stones stones, Visit visit) const {
    if (!slides(sector)) return;
    const Bits empty = points_ & ~stones.mover & ~stones.opponent;
    const bool flies = rules_.flying && sector.mover + sector.hand_mover <= rules_.fly_at &&
                       (sector.hand_mover == 0 || rules_.fly_while_placing);
    for_each_point(stones.mover, [&](int from) {
        for_each_point(flies ? empty : empty & neighbours_[from],
                       [&](int to) { visit(from, to, stones.mover ^ 1U << from ^ 1U << to); });
    });
}

/// The value of the position after a move, for the other side.
Value Oracle::reply_to(Landing& landing, Stones reached, int taken, Bans bans) {
    Sector sector = landing.sector;
    sector.mover -= taken;
    if (sector.mover + sector.hand_mover < 3) return {Outcome::loss, 0};
    if (bans != Bans()) return banned_value(sector, reached, bans);
    Table*& table = landing.tables[taken];
    if (table == nullptr) table = &solved(sector);
    const Entry reply = entry({table, reached});
    return {reply.outcome, reply.distance};
}

/// The value of a placement or a capture for the side that makes it, with its best further victims.
Value Oracle::best_capture(Landing& landing, Stones reached, int taken, int earned, Bans bans) {
    const bool plays_on = landing.sector.mover - taken + landing.sector.hand_mover >= 3;
    std::optional<Value> best;
    for_each_point(taken < earned && plays_on ? victims(reached.mover) : 0, [&](int victim) {
        const Stones rest{reached.mover ^ 1U << victim, reached.opponent};
        const Value value = best_capture(landing, rest, taken + 1, earned, bans);
        if (!best || merit(value) > merit(*best)) best = value;
    });
    if (best) return *best;
    const Value reply = reply_to(landing, reached, taken, bans);
    if (reply.outcome == Outcome::draw) return {};
    return {-reply.outcome, rules_.metric == Metric::end ? reply.distance + 1 : 1};
}

/// The value of a move, or none if it is quiet. `from` is -1 for a placement.
std::optional<Value> Oracle::exit_value(Landing& landing, Stones stones, int from, int to,
                                        Bans bans) {
    const Bits moved = (stones.mover | 1U << to) ^ (from < 0 ? 0 : 1U << from);
    const int mills = mills_at(to, moved);
    if (mills > 0 && rules_.first_mill_wins) return Value{Outcome::win, 1};
    if (from >= 0 && (mills == 0 || victims(stones.opponent) == 0)) return std::nullopt;
    Bans next{.mover = bans.opponent};
    if (rules_.shuttle == Shuttle::banned && from >= 0 && mills_at(from, stones.mover) > 0) {
        next.opponent = {to, from};
    }
    const int earned = rules_.captures == Captures::each_mill ? mills : std::min(mills, 1);
    return best_capture(landing, {stones.opponent, moved}, 0, earned, next);
}

/// The bans are plain state: it tries every move, and remembers the result.
Value Oracle::banned_value(Sector sector, Stones stones, Bans bans) {
    const BannedState state{sector, stones.mover, stones.opponent, bans};
    if (const auto known = banned_.find(state); known != banned_.end()) return known->second;
    const Bits empty = points_ & ~stones.mover & ~stones.opponent;
    const bool drawn = empty == 0 && rules_.full_board == FullBoard::draw;
    Value best{drawn ? Outcome::draw : Outcome::loss, 0};
    const auto consider = [&](Value value) { best = merit(value) > merit(best) ? value : best; };

    Landing placing{after_placement(sector)};
    for_each_point(sector.hand_mover > 0 ? empty : 0,
                   [&](int to) { consider(exit_value(placing, stones, -1, to, bans).value()); });
    Landing sliding{turned(sector)};
    for_each_slide(sector, stones, [&](int from, int to, Bits moved) {
        if (std::pair(from, to) == bans.mover && mills_at(to, moved) > 0) return;
        if (const auto exit = exit_value(sliding, stones, from, to, bans)) return consider(*exit);
        const Value reply = reply_to(sliding, {stones.opponent, moved}, 0, {bans.opponent});
        const bool in_time = !limit(sector) || reply.distance < limit(sector);
        const bool decided = reply.outcome != Outcome::draw && in_time;
        consider(decided ? Value{-reply.outcome, reply.distance + 1} : Value());
    });
    return banned_[state] = best;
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
    const auto move = [&](Landing& landing, int from, int to) {
        if (best == Value{Outcome::win, 1}) return;
        const std::optional<Value> value = exit_value(landing, node.stones, from, to, {});
        if (!value) ++quiet_moves;
        if (value && (!best || merit(*value) > merit(*best))) best = value;
    };
    if (node.table->sector.hand_mover > 0) {
        for_each_point(empty, [&](int to) { move(placing, -1, to); });
    }
    for_each_slide(node.table->sector, node.stones,
                   [&](int from, int to, Bits /*moved*/) { move(sliding, from, to); });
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
        Landing placing{after_placement(table->sector)};
        Landing sliding{turned(table->sector)};
        for_each_board(*table, [&](Node node) {
            const std::optional<Value> exit = open(node, placing, sliding);
            if (!exit || exit->outcome == Outcome::draw) return;
            if (!cyclic) return learn(node, *exit);
            exits[exit->distance].emplace_back(node, exit->outcome);
        });
    }

    const std::optional<int> last = limit(tables.front()->sector);
    for (int distance = 0; !settled.empty() || !exits.empty(); ++distance) {
        if (last && distance > *last) break;
        for (const Node child : std::exchange(settled, {})) {
            Table* const parents = child.table == tables.front() ? tables.back() : tables.front();
            const Stones back{child.stones.opponent, child.stones.mover};
            const Value move{-entry(child).outcome, distance};
            // A slide can be taken back, and was quiet unless its mill won or captured.
            for_each_slide(parents->sector, back, [&](int arrived, int /*left*/, Bits before) {
                const bool mill = mills_at(arrived, back.mover) > 0;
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

void Oracle::for_each_banned(const std::function<void(const Position&, Value)>& visit) const {
    const auto to_ban = [](std::pair<int, int> way) {
        const Ban ban{static_cast<Point>(way.first), static_cast<Point>(way.second)};
        return way.first < 0 ? std::nullopt : std::optional(ban);
    };
    for (const auto& [state, value] : banned_) {
        const auto& [sector, mover, opponent, bans] = state;
        visit({.mover = {PointSet(mover), sector.hand_mover},
               .opponent = {PointSet(opponent), sector.hand_opponent},
               .mover_ban = to_ban(bans.mover),
               .opponent_ban = to_ban(bans.opponent)},
              value);
    }
}

}  // namespace moulin::test
