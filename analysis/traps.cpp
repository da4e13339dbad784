#include "analysis/traps.hpp"

#include <algorithm>
#include <cstdint>

#include "analysis/lookahead.hpp"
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

class TrapSearch {
public:
    explicit TrapSearch(const Database& database) : database_(database) {}

    void allow(int probes, BlockBudget* budget) {
        probes_left_ = probes;
        budget_ = budget;
    }
    [[nodiscard]] bool exhausted() const { return probes_left_ < 0; }

    /// The chance that the side to move makes a mistake within `turns` turns.
    Probability chance_to_err(const Position& position, int turns) {
        const Choice choice = choice_in(position);
        Probability sum = 0;
        Probability weights = 0;
        for (const auto& [move, outcome] : choice.moves) {
            const Probability weight = choice_weight(database_.rules(), position, move);
            weights += weight;
            if (outcome < choice.best) {
                sum += weight * certain;
            } else if (turns > 1 && !exhausted()) {
                sum += weight * best_trap(after(position, move), turns - 1);
            }
        }
        return weights == 0 ? 0 : sum / weights;
    }

private:
    struct Choice {
        std::vector<std::pair<Move, Outcome>> moves;
        Outcome best = Outcome::loss;
    };

    Probability best_trap(const Position& position, int turns) {
        const Choice choice = choice_in(position);
        Probability best = 0;
        for (const auto& [move, outcome] : choice.moves) {
            if (outcome < choice.best || exhausted()) continue;
            best = std::max(best, chance_to_err(after(position, move), turns));
        }
        return best;
    }

    Choice choice_in(const Position& position) {
        const Rules& rules = database_.rules();
        Choice choice;
        if (is_out_of_plies(rules, position)) return choice;
        if (budget_ != nullptr && !budget_->admit(detail::successors_of(rules, position))) {
            probes_left_ = -1;
            return choice;
        }
        detail::prefetch_moves(database_, {&position, 1});
        for (const Move& move : legal_moves(rules, position)) {
            const Value value = detail::look_ahead(database_, position, move).value;
            const Outcome outcome =
                detail::beyond_limit(rules, position, value) ? Outcome::draw : value.outcome;
            choice.moves.emplace_back(move, outcome);
            choice.best = std::max(choice.best, outcome);
            --probes_left_;
        }
        return choice;
    }

    const Database& database_;
    int probes_left_ = 0;
    BlockBudget* budget_ = nullptr;
};

}  // namespace

std::vector<std::optional<double>> trap_chances(const Database& database,
                                                std::span<const Position> positions,
                                                const TrapEffort& effort) {
    TrapSearch search(database);
    const auto search_all = [&](int turns) {
        std::vector<std::optional<double>> chances(positions.size());
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Probability chance = search.chance_to_err(positions[i], turns);
            if (chance > 0 || turns == max_turns)
                chances[i] = static_cast<double>(chance) / certain;
        }
        return chances;
    };
    for (const Position& position : positions) database.graph().check(position);
    detail::prefetch_moves(database, positions);
    std::vector<std::optional<double>> chances = search_all(1);
    const bool found_none =
        std::ranges::count(chances, std::optional<double>()) == std::ssize(chances);
    search.allow(effort.probes * (effort.persists && found_none ? 10 : 1), effort.budget);
    for (int turns = 2; turns <= max_turns && effort.probes > 0; ++turns) {
        auto deeper = search_all(turns);
        if (search.exhausted()) break;
        chances = std::move(deeper);
    }
    return chances;
}

}  // namespace moulin
