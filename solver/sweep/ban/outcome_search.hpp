#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "db/database.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// What BanSearch::best_exit does, several times as fast, where only outcomes matter and no stone
/// is in hand. Most of such a search is waiting for memory, so this asks for the cells of all of a
/// position's moves at once. For one thread.
class OutcomeSearch {
public:
    [[nodiscard]] static bool applies(const Rules& rules, Sector sector) {
        const auto is_long = [](std::optional<int> limit) {
            return !limit || limit > most_quiet_plies;
        };
        return rules.metric == Metric::capture && rules.captures == Captures::one &&
               sector.hand_mover + sector.hand_opponent == 0 && is_long(rules.move_limit) &&
               is_long(rules.endgame_limit);
    }

    /// Turns the values of that sector into those that `OutcomeTables::keep` takes.
    [[nodiscard]] static ValueMap simplifier(const Rules& rules, Sector sector) {
        return [limit = move_limit_in(rules, counts_of(sector))](Value value) -> Value {
            if (value.outcome == Outcome::draw) return value;
            return {value.outcome, limit && value.distance + most_quiet_plies > *limit ? 2 : 1};
        };
    }

    /// The arguments must outlive it. Outcomes that the tables lack are read from the database.
    OutcomeSearch(const Database& database, const SweepContext& context)
        : database_(database), geometry_(context.geometry), tables_(context.outcomes) {}

    /// The outcome of the best capture, which must be known to lie from `least` to `most`.
    [[nodiscard]] Outcome best_capture(SplitBits mover, SplitBits opponent, Value least,
                                       Value most) {
        int target = static_cast<int>(most.outcome);
        for (; target > static_cast<int>(least.outcome); --target) {
            if (some_move_reaches({mover, opponent}, target, true, 0)) break;
        }
        return static_cast<Outcome>(target);
    }

private:
    /// Every other ply of a search takes a stone, at least.
    static constexpr int max_plies = 4 * max_stones;
    /// The most quiet plies behind any position of a search: one of each side, after a shuttle.
    static constexpr int most_quiet_plies = 2;
    static constexpr int answer_bits = 15;

    struct Node {
        SplitBits mover = 0;
        SplitBits opponent = 0;
        SplitBits mover_ban = 0;  // The banned move's two points, if it is in force.
        SplitBits opponent_ban = 0;
        int quiet_plies = 0;
        const OutcomeTables::Entry* tables = nullptr;
        std::uint64_t place = 0;
    };
    /// Whether a node reaches a target, or else which moves must tell.
    enum class Verdict : std::uint8_t { no, yes, ask_captures, ask_all };
    /// Whether a node reaches a target. Shuttles come to one node by many orders of their victims.
    struct Answer {
        std::uint64_t stones = 0;
        std::uint64_t bans_and_target = 0;
        bool reaches = false;
    };

    // A target is 0 for a draw or better, and 1 for a win.
    bool reaches_after_shuttle(const Node& node, int target, int ply) {
        const std::uint64_t stones = std::uint64_t{node.mover} << 32 | node.opponent;
        const std::uint64_t rest =
            std::uint64_t{node.mover_ban} << 32 | node.opponent_ban << 1 | target;
        constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
        Answer& known = answers_[(stones * golden + rest) * golden >> (64 - answer_bits)];
        if (known.stones != stones || known.bans_and_target != rest) {
            known = {stones, rest, some_move_reaches(node, target, false, ply)};
        }
        return known.reaches;
    }

    bool some_move_reaches(const Node& node, int target, bool only_captures, int ply) {
        std::vector<Node>& successors = successors_[ply];
        if (!list_successors(node, only_captures, successors)) return true;
        for (Node& successor : successors) locate(successor);

        // A move reaches the target if the opponent then misses `refuting`. The tables may tell.
        const int refuting = 1 - target;
        std::size_t open = 0;
        for (const Node& successor : successors) {
            const Verdict verdict = judge(successor, refuting);
            if (verdict == Verdict::no) return true;
            if (verdict != Verdict::yes) successors[open++] = successor;
        }
        for (const Node& successor : std::span(successors).first(open)) {
            if (successor.opponent_ban != 0) continue;
            const bool captures = judge(successor, refuting) == Verdict::ask_captures;
            if (!some_move_reaches(successor, refuting, captures, ply + 1)) return true;
        }
        // Shuttles are tried last, since they take longest to search.
        return std::ranges::any_of(std::span(successors).first(open), [&](const Node& successor) {
            return successor.opponent_ban != 0 &&
                   !reaches_after_shuttle(successor, refuting, ply + 1);
        });
    }

    [[nodiscard]] Verdict judge(const Node& node, int target) const {
        constexpr int undecided = OutcomeTables::undecided;
        const auto read = [&](OutcomeTables::Kind kind) {
            return node.tables == nullptr ? undecided : node.tables->at(kind, node.place);
        };
        if (node.opponent_ban != 0) {
            const int sure = read(OutcomeTables::sure_capture);
            if (sure != undecided && -sure < target) return Verdict::no;
        }
        if (const int calm = node.mover_ban != 0 ? read(OutcomeTables::next_turn) : undecided;
            calm != undecided) {
            if (calm >= target) return Verdict::yes;
            if (node.opponent_ban == 0) return Verdict::ask_captures;
        }
        if (node.mover_ban != 0 && node.opponent_ban != 0) return Verdict::ask_all;

        // A ban never helps the side that it binds.
        int stored = read(OutcomeTables::stored);
        if (stored == undecided) stored = outcome_in_database(node);
        if (stored >= target) return node.mover_ban == 0 ? Verdict::yes : Verdict::ask_all;
        return node.opponent_ban == 0 ? Verdict::no : Verdict::ask_all;
    }

    /// False, with the list unfinished, if a capture ends the game.
    bool list_successors(const Node& node, bool only_captures,
                         std::vector<Node>& successors) const {
        const Geometry::Reach& reach =
            geometry_.reach(geometry_.move_kind({count_bits(node.mover)}));
        const SplitBits empty = geometry_.points & ~node.mover & ~node.opponent;
        std::array<SplitBits, max_points> closers{};  // The stones that close a mill on each point.
        SplitBits closable = 0;
        SplitBits in_mills = 0;
        for (const SplitBits mill : geometry_.mills) {
            const SplitBits gap = mill & ~node.mover;
            if (gap == 0) in_mills |= mill;
            if ((gap & (gap - 1)) != 0 || (gap & empty) == 0) continue;
            closers[std::countr_zero(gap)] |= reach[std::countr_zero(gap)] & node.mover & ~mill;
            closable |= gap;
        }

        successors.clear();
        const SplitBits loose = closable == 0 || geometry_.rules.mill_capture == MillCapture::always
                                    ? 0
                                    : node.opponent & ~geometry_.in_mills(node.opponent);
        const SplitBits victims = loose != 0 ? loose : node.opponent;
        for_each_bit(closable, [&](int to) {
            for_each_bit(closers[to], [&](int from) {
                const SplitBits step = SplitBits{1} << from | SplitBits{1} << to;
                if (step == node.mover_ban) return;
                const SplitBits kept_ban = (step & node.opponent_ban) == 0 ? node.opponent_ban : 0;
                for_each_bit(victims, [&](int victim) {
                    const SplitBits rest = node.opponent ^ SplitBits { 1 } << victim;
                    const bool binds = (rest & kept_ban) != 0 &&
                                       (geometry_.in_mills(rest ^ kept_ban) & kept_ban) != 0;
                    successors.push_back({rest, node.mover ^ step, binds ? kept_ban : 0,
                                          (in_mills >> from & 1) != 0 ? step : 0});
                });
            });
        });
        if (!successors.empty() && count_bits(node.opponent) == min_stones) return false;

        for_each_bit(only_captures ? 0 : empty, [&](int to) {
            for_each_bit(reach[to] & node.mover & ~closers[to], [&](int from) {
                const SplitBits step = SplitBits{1} << from | SplitBits{1} << to;
                const SplitBits kept_ban = (step & node.opponent_ban) == 0 ? node.opponent_ban : 0;
                successors.push_back(
                    {node.opponent, node.mover ^ step, kept_ban, 0, node.quiet_plies + 1});
            });
        });
        return true;
    }

    void locate(Node& node) const {
        node.tables = tables_.find(count_bits(node.mover), count_bits(node.opponent));
        if (node.tables == nullptr) return;
        node.place = node.tables->index.index(node.mover, node.opponent);
        const bool calm = node.mover_ban != 0 && node.tables->codes(OutcomeTables::next_turn);
        node.tables->prefetch(calm ? OutcomeTables::next_turn : OutcomeTables::stored, node.place);
        if (node.opponent_ban != 0) node.tables->prefetch(OutcomeTables::sure_capture, node.place);
    }

    /// The stored outcome of the node, ignoring its bans.
    [[nodiscard]] int outcome_in_database(const Node& node) const {
        const Layout& layout = geometry_.layout;
        const Position position{{layout.join(node.mover)}, {layout.join(node.opponent)}};
        const Value value = database_.lookup(position);
        const std::optional<int> limit = move_limit_in(geometry_.rules, position);
        const bool in_time = !limit || node.quiet_plies + value.distance <= *limit;
        return in_time ? static_cast<int>(value.outcome) : 0;
    }

    const Database& database_;
    const Geometry& geometry_;
    const OutcomeTables& tables_;
    std::array<std::vector<Node>, max_plies> successors_;
    std::vector<Answer> answers_ = std::vector<Answer>(1 << answer_bits);  // By a hash.
};

}  // namespace moulin
