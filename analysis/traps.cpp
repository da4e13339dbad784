#include "analysis/traps.hpp"

#include <limits>

#include "analysis/reasons.hpp"

namespace moulin {
namespace {

constexpr int max_turns = 3;

/// In ten-thousandths. Integers make every platform rank moves alike.
using Probability = std::int64_t;
constexpr Probability certain = 10000;

/// How likely a player who looks two plies ahead is to choose the move, against other moves.
Probability choice_weight(const Rules& rules, const Position& position, const Move& move) {
    constexpr Probability per_stone = 8;
    const Position next = after(position, move);
    const bool safe = mill_threats(rules, next, next.to_move).empty();
    const Probability gain = per_stone * std::max(move.victims().size(), 1);
    return (closes_mill(rules, position, move) ? gain : 1) * (safe ? per_stone : 1);
}

/// Once `left.probes` is negative, it finds no more moves, and its results mean nothing.
struct TrapSearch {
    const Database& database;
    TrapEffort left;

    /// The chance that the side to move makes a mistake within `turns` turns.
    Probability chance_to_err(const Position& position, int turns) {
        const auto [moves, best] = choice_in(position);
        Probability sum = 0;
        Probability weights = 0;
        for (const auto& [move, outcome] : moves) {
            const Probability weight = choice_weight(database.rules(), position, move);
            weights += weight;
            sum +=
                weight * (outcome < best ? certain : best_trap(after(position, move), turns - 1));
        }
        return weights == 0 ? 0 : sum / weights;
    }

    Probability best_trap(const Position& position, int turns) {
        if (turns == 0) return 0;
        const auto [moves, best] = choice_in(position);
        Probability most = 0;
        for (const auto& [move, outcome] : moves) {
            if (outcome == best) most = std::max(most, chance_to_err(after(position, move), turns));
        }
        return most;
    }

    struct Choice {
        std::vector<std::pair<Move, Outcome>> moves;
        Outcome best = Outcome::loss;
    };

    Choice choice_in(const Position& position) {
        Choice choice;
        if (left.probes < 0 || is_out_of_plies(database.rules(), position)) return choice;
        if (left.budget != nullptr && !left.budget->admit_moves(position)) {
            left.probes = -1;
            return choice;
        }
        detail::prefetch_moves(database, {&position, 1});
        for (const Move& move : legal_moves(database.rules(), position)) {
            const Value next = database.lookup(after(position, move));
            const auto outcome =
                detail::prospect_of(database, position, move, next).evaluation.outcome;
            choice.moves.emplace_back(move, outcome);
            choice.best = std::max(choice.best, outcome);
            --left.probes;
        }
        return choice;
    }
};

}  // namespace

std::vector<std::optional<double>> trap_chances(const Database& database,
                                                std::span<const Position> positions,
                                                TrapEffort effort) {
    TrapSearch search{database, {std::numeric_limits<int>::max()}};
    const auto search_all = [&](int turns) {
        std::vector<std::optional<double>> chances(positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const auto chance = static_cast<double>(search.chance_to_err(positions[i], turns));
            if (chance > 0 || turns == max_turns) chances[i] = chance / certain;
        }
        return chances;
    };
    for (const Position& position : positions) database.graph().check(position);
    detail::prefetch_moves(database, positions);
    std::vector<std::optional<double>> chances = search_all(1);
    const auto is_found = [](std::optional<double> chance) { return chance.has_value(); };
    if (effort.persists && std::ranges::none_of(chances, is_found)) effort.probes *= 10;
    search.left = effort;
    for (int turns = 2; turns <= max_turns && effort.probes > 0; ++turns) {
        const auto deeper = search_all(turns);
        if (search.left.probes >= 0) chances = deeper;
    }
    return chances;
}

}  // namespace moulin
