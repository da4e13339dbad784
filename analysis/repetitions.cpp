#include "analysis/repetitions.hpp"

#include <algorithm>

#include "analysis/lookahead.hpp"
#include "db/search/search_results.hpp"

namespace moulin {
namespace {

std::uint64_t repetition_key(const Position& position) {
    return stones_key(position) << 1 | static_cast<int>(position.to_move);
}

/// The positions from which a quiet move leads to this one.
std::vector<Position> quiet_parents(const Rules& rules, const Position& position) {
    const Side moved = position.opponent;
    std::vector<Position> parents;
    if (!may_slide(rules, moved.in_hand)) return parents;
    const PointSet empty = rules.board.points() - position.occupied();
    const bool flew = may_fly(rules, moved.stones.size(), moved.in_hand);
    for (const Point to : moved.stones) {
        for (const Point from : flew ? empty : empty& rules.board.neighbours(to)) {
            const Position parent{{moved.stones.without(to).with(from), moved.in_hand},
                                  position.mover,
                                  other(position.to_move)};
            if (captures_owed(rules, parent, {from, to}) == 0) parents.push_back(parent);
        }
    }
    return parents;
}

}  // namespace

void Repetitions::set(std::span<const Position> repeated) {
    const auto is_decided = [](const Node& node) { return node.stored.outcome != Outcome::draw; };
    const auto [added, dropped] =
        std::ranges::mismatch(repeated, repeated_, {}, {}, &Node::position);
    bool differs = std::any_of(dropped, repeated_.end(), is_decided);
    repeated_.erase(dropped, repeated_.end());
    const std::span<const Position> fresh(added, repeated.end());
    const std::vector<Value> values = database_.lookup(fresh);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        if (is_decided(repeated_.emplace_back(Node{fresh[i], values[i]}))) differs = true;
    }
    if (!differs) return;

    // Each new set starts the search again, so a very long game would take quadratic time.
    constexpr std::uint64_t searches_a_game = 10;
    earlier_lookups_ += std::exchange(lookups_, 0);
    changed_ = decltype(changed_)();
    due_.clear();
    gave_up_ = earlier_lookups_ > searches_a_game * max_lookups_ &&
               std::ranges::any_of(repeated_, is_decided);
    if (gave_up_) return;
    std::vector<Node> spoilt = repeated_;
    std::erase_if(spoilt, std::not_fn(is_decided));
    for (const Node& node : spoilt) changed_[repetition_key(node.position)] = never;
    lookups_ += spoilt.size();
    if (database_.has_distances()) schedule_dependents(spoilt);
}

std::optional<int> Repetitions::distance(const Position& position, int stored, int most) {
    if (gave_up_) return std::nullopt;
    if (current(position, stored) == never) return never;
    if (!database_.has_distances()) return changed_.empty() ? std::optional(stored) : std::nullopt;
    while (!due_.empty() && due_.begin()->first <= std::min(current(position, stored), most)) {
        if (lookups_ > max_lookups_) return std::nullopt;
        auto next = due_.extract(due_.begin());
        settle(next.key(), std::move(next.mapped()));
    }
    return std::min(current(position, stored), never);
}

/// All shorter distances are final, so each of these positions has this one or a longer one.
void Repetitions::settle(int distance, std::vector<Node> due) {
    const auto key = [](const Node& node) { return repetition_key(node.position); };
    std::ranges::sort(due, {}, key);
    const auto are_same = [&](const Node& a, const Node& b) { return key(a) == key(b); };
    due.erase(std::unique(due.begin(), due.end(), are_same), due.end());
    std::erase_if(due, [&](const Node& node) {
        const int now = current(node.position, node.stored.distance);
        return now != distance && now != overdue;
    });
    std::vector<Position> won;
    for (const Node& node : due) {
        if (node.stored.outcome == Outcome::win) won.push_back(node.position);
    }
    detail::prefetch_moves(database_, won);

    std::vector<Node> delayed;
    for (const Node& node : due) {
        const bool was_overdue = current(node.position, distance) == overdue;
        const int needed = distance_by_moves(node);
        if (needed > distance) {
            if (!was_overdue) delayed.push_back(node);
            changed_[key(node)] = overdue;
            if (needed < never) due_[needed].push_back(node);
        } else if (was_overdue) {
            changed_[key(node)] = distance;
            for (const Position& parent : quiet_parents(database_.rules(), node.position)) {
                if (current(parent, 0) != overdue) continue;
                const Value stored = database_.lookup(parent);
                if (stored.outcome == -node.stored.outcome) {
                    due_[distance + 1].push_back({parent, stored});
                }
            }
        }
    }
    schedule_dependents(delayed);
}

int Repetitions::distance_by_moves(const Node& node) {
    const std::vector<Move> moves = legal_moves(database_.rules(), node.position);
    if (node.stored.outcome == Outcome::loss) {
        // The stored distance already covers every move that has not changed.
        int longest = node.stored.distance;
        for (const Move& move : moves) {
            if (!is_quiet(move)) continue;
            longest = std::max(longest, 1 + current(after(node.position, move), 0));
        }
        return longest;
    }
    lookups_ += moves.size();
    int shortest = never;
    for (const detail::Prospect& each : detail::look_ahead(database_, node.position, moves)) {
        if (each.value.outcome != Outcome::win) continue;
        const int by_quiet_move = 1 + current(after(node.position, each.move), each.next_distance);
        shortest = std::min(shortest, is_quiet(each.move) ? by_quiet_move : each.value.distance);
    }
    return shortest;
}

int Repetitions::current(const Position& position, int stored) const {
    const auto found = changed_.find(repetition_key(position));
    return found == changed_.end() ? stored : found->second;
}

/// Queues the parents whose stored distance may have relied on one of these positions.
void Repetitions::schedule_dependents(std::span<const Node> delayed) {
    std::vector<Position> parents;
    std::vector<Value> children;
    for (const Node& node : delayed) {
        for (const Position& parent : quiet_parents(database_.rules(), node.position)) {
            parents.push_back(parent);
            children.push_back(node.stored);
        }
    }
    lookups_ += parents.size();
    const std::vector<Value> values = database_.lookup(parents);
    for (std::size_t i = 0; i < parents.size(); ++i) {
        if (values[i].outcome == -children[i].outcome &&
            values[i].distance > children[i].distance) {
            due_[values[i].distance].push_back({parents[i], values[i]});
        }
    }
}

}  // namespace moulin
