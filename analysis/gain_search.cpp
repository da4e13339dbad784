#include "analysis/gain_search.hpp"

#include "db/search/search_results.hpp"

namespace moulin {
namespace {

/// With more plies to go, looking up every move is cheaper than searching those that do not win.
constexpr int max_assumed_plies = 5;
/// About 300 MB. Only a far horizon fills the table.
constexpr std::size_t max_table_entries = 4'000'000;

bool is_lost_on_board(const Rules& rules, const Position& position) {
    const auto ending = ending_on_board(rules, position);
    return ending && ending->outcome == Outcome::loss;
}

/// The gain, if any, that the winner's move to `next` makes at once.
std::optional<Gain> gain_of(const Rules& rules, const Move& move, const Position& next) {
    if (!move.captures.empty()) return Gain::stone;
    return is_lost_on_board(rules, next) ? std::optional(Gain::game) : std::nullopt;
}

/// A quick test that spares most positions the list of their moves.
bool may_gain_at_once(const Rules& rules, const Position& position) {
    const bool may_block =
        position.opponent.in_hand == 0 || position.occupied().size() + 1 >= rules.board.size();
    return may_block || !mill_threats(rules, position, position.to_move).empty();
}

}  // namespace

std::optional<GainSearch::Result> GainSearch::after_move(const Move& move, int plies) {
    const Position next = after(game_.position(), move);
    unproved_ = false;
    std::optional<Gain> gain;
    if (plies % 2 == 1) gain = gain_of(database_.rules(), move, next);
    if (!gain && plies > 1) gain = prove(next, plies - 1);
    return gain ? std::optional(Result{*gain, !unproved_}) : std::nullopt;
}

std::optional<Gain> GainSearch::prove(const Position& position, int plies) {
    if (table_.size() > max_table_entries) table_.clear();
    const std::size_t first = assumptions_.size();
    std::optional<Gain> gain;
    do {
        assumptions_.resize(first);
        gain = search(position, plies);
    } while (gain && !assumptions_hold(first));
    assumptions_.resize(first);
    if (gain && !unproved_) {
        Entry& entry = table_[key_of(position, plies)];
        if (entry.proved_within == 0 || plies < entry.proved_within) {
            entry.proved_within = plies;
            entry.gain = *gain;
        }
    }
    return gain;
}

std::optional<Gain> GainSearch::search(const Position& position, int plies) {
    const bool repeats = position.quiet_plies > 0 && game_.occurrences(position) >= 2;
    if (repeats || is_out_of_plies(database_.rules(), position)) return std::nullopt;
    if (plies == 1) return attack(position, 1);
    if (plies == 2) return defend(position, 2);

    const Key key = key_of(position, plies);
    int fails_within = 0;
    if (const auto known = table_.find(key); known != table_.end()) {
        const Entry& entry = known->second;
        if (entry.proved_within > 0 && entry.proved_within <= plies) return entry.gain;
        fails_within = entry.fails_within;
    }
    if (fails_within >= plies) return std::nullopt;
    std::optional<Gain> gain;
    if (plies % 2 == 0) gain = defend(position, plies);
    // The winner's shortest proof needs the fewest lookups.
    for (int limit = (fails_within + 1) | 1; plies % 2 == 1 && limit <= plies && !gain;
         limit += 2) {
        gain = limit > max_assumed_plies ? attack_deeply(position, limit) : attack(position, limit);
    }
    if (!gain) table_[key].fails_within = plies;
    return gain;
}

std::optional<Gain> GainSearch::attack(const Position& position, int plies) {
    const Rules& rules = database_.rules();
    if (plies == 1 && !may_gain_at_once(rules, position)) return std::nullopt;
    for (const Move& move : legal_moves(rules, position)) {
        const Position next = after(position, move);
        std::optional<Gain> gain = gain_of(rules, move, next);
        if (gain && is_lost_on_board(rules, next)) return gain;
        if ((plies == 1 && !gain) || is_known_not_lost(next)) continue;
        if (!gain) gain = search(next, plies - 1);
        if (!gain) continue;
        assumptions_.emplace_back(next, !move.captures.empty());
        return gain;
    }
    return std::nullopt;
}

std::optional<Gain> GainSearch::attack_deeply(const Position& position, int plies) {
    // Any capture that wins has been found by a shorter search.
    std::vector<Position> successors;
    for (const Move& move : legal_moves(database_.rules(), position)) {
        if (move.captures.empty()) successors.push_back(after(position, move));
    }
    if (!look_up(successors)) return Gain::stone_or_game;
    std::erase_if(successors, [&](const Position& next) { return is_known_not_lost(next); });
    std::stable_partition(successors.begin(), successors.end(), [&](const Position& next) {
        return !mill_threats(database_.rules(), next, position.to_move).empty();
    });
    for (const Position& next : successors) {
        if (const auto gain = prove(next, plies - 1)) return gain;
    }
    return std::nullopt;
}

std::optional<Gain> GainSearch::defend(const Position& position, int plies) {
    std::vector<Move> moves = legal_moves(database_.rules(), position);
    const PointSet threats = mill_threats(database_.rules(), position, other(position.to_move));
    // `std::partition` orders differently by platform, so a budget would give other answers.
    std::stable_partition(moves.begin(), moves.end(), [&](const Move& move) {
        return !move.captures.empty() || threats.contains(move.to);
    });
    const std::size_t first = assumptions_.size();
    std::optional<Gain> all;
    for (const Move& move : moves) {
        const std::optional<Gain> gain = search(after(position, move), plies - 1);
        if (!gain) {
            assumptions_.resize(first);
            return std::nullopt;
        }
        all = !all || all == gain ? *gain : Gain::stone_or_game;
    }
    return all;
}

/// Checks the assumptions from `first` on. True also if the budget does not allow the check.
bool GainSearch::assumptions_hold(std::size_t first) {
    // The captures are most of a proof, and are of no use if a move before them fails.
    for (const bool captures : {false, true}) {
        std::vector<Position> positions;
        for (const auto& [position, by_capture] : std::span(assumptions_).subspan(first)) {
            if (by_capture == captures) positions.push_back(position);
        }
        if (!look_up(positions)) return true;
        const auto fails = [&](const Position& position) { return is_known_not_lost(position); };
        if (std::ranges::any_of(positions, fails)) return false;
    }
    return true;
}

/// Finds out which of the positions are lost. False if the budget does not allow it.
bool GainSearch::look_up(std::vector<Position> positions) {
    std::erase_if(positions, [&](const Position& position) {
        return table_[key_of(position, 0)].is_lost.has_value();
    });
    const auto is_costly = [&](const Position& position) {
        return limits_all_ || Blocks(database_).is_slow_to_decode(sector_of(position));
    };
    if (std::ranges::any_of(positions, is_costly) && !budget_.admit(positions)) {
        unproved_ = true;
        return false;
    }
    const std::vector<Evaluation> found = evaluate(database_, positions);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        table_[key_of(positions[i], 0)].is_lost = found[i].outcome == Outcome::loss;
    }
    return true;
}

bool GainSearch::is_known_not_lost(const Position& position) const {
    const auto known = table_.find(key_of(position, 0));
    return known != table_.end() && known->second.is_lost == false;
}

GainSearch::Key GainSearch::key_of(const Position& position, int plies) {
    std::uint64_t rest = position.quiet_plies;
    rest = (rest * 2 + static_cast<int>(position.to_move)) * 2 + plies % 2;
    for (const std::optional<Ban>& ban : {position.mover_ban, position.opponent_ban}) {
        rest = rest << 16 | (ban ? number(ban->from) << 8 | number(ban->to) : 0);
    }
    return {stones_key(position), rest};
}

}  // namespace moulin
