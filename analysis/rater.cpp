#include "analysis/rater.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "analysis/random.hpp"
#include "analysis/traps.hpp"
#include "db/format/manifest.hpp"

namespace moulin {
namespace {

/// Greater is better for the side that has this outcome: the winner hurries and the loser delays.
int distance_score(Outcome outcome, int plies) {
    return -static_cast<int>(outcome) * plies;
}

/// Whether stored distances leave the order of moves open, because each placement restarts them.
bool distances_fall_short(const Database& database, const Position& position) {
    const bool placing = position.mover.in_hand + position.opponent.in_hand > 0;
    return !database.has_distances() || (placing && database.rules().metric == Metric::capture);
}

/// Greater for a move that leaves the opponent no mill to close, and then for one that makes
/// threats.
int pressure(const Rules& rules, const Position& next) {
    const auto threats = [&](Color color) {
        return std::min(mill_threats(rules, next, color).size(), 2);
    };
    return threats(other(next.to_move)) - 3 * threats(next.to_move);
}

}  // namespace

struct Rater::Candidate {
    RatedMove rated;
    Value value;            ///< With its distance, even where `rated` reports none.
    int next_distance = 0;  ///< That of the position after the move.
    bool ends_by_repetition = false;
    int gain_plies = max_horizon + 1;  ///< No gain is forced sooner.
    bool gain_is_proved = false;
    int pressure = 0;

    [[nodiscard]] Outcome outcome() const { return rated.evaluation.outcome; }

    // Sort keys, in which greater is better.
    [[nodiscard]] auto by_value() const {
        const auto [worst, best] = outcome_bounds(rated.evaluation);
        return std::pair(outcome(), best == Outcome::draw ? worst : best);
    }
    /// A gain comes before a distance, which a placement would restart. The distance is what makes
    /// a won game end, so the winner puts only a proved gain before it.
    [[nodiscard]] auto by_gain() const {
        const bool is_sure = gain_is_proved || outcome() == Outcome::loss;
        return std::tuple(by_value(),
                          distance_score(outcome(), is_sure ? gain_plies : max_horizon + 1),
                          distance_score(by_value().second, value.distance),
                          distance_score(outcome(), gain_plies),
                          distance_score(outcome(), gain_is_proved ? 0 : 1));
    }
    [[nodiscard]] auto merit() const {
        // A draw by the move limit is one slip from the result that the limit spoilt.
        const std::optional<Spoilt>& spoilt = rated.evaluation.spoilt;
        const bool limited = spoilt && spoilt->cause == Cause::move_limit;
        return std::tuple(by_gain(), rated.traps.value_or(0),
                          limited ? spoilt->outcome : Outcome::draw,
                          distance_score(outcome(), next_distance),
                          outcome() == Outcome::draw ? 0 : rated.move.captures.size(), pressure);
    }
};

Rater::Rater(const Database& database, const RatingOptions& options)
    : database_(database), options_(options), repetitions_(database) {
    if (options.horizon < 0 || options.horizon > max_horizon) {
        throw InputError(fmt::format("the horizon must be from 0 to {} plies", max_horizon));
    }
}

Evaluation Rater::evaluate(const Game& game, const std::optional<Move>& pending) {
    GainSearch gains = begin(game);
    if (const auto ending = game.ending()) return detail::finished(ending->outcome);
    const auto best = [&] {
        return rank(game, open_turns(game, pending), Scope::values, gains).at(0).rated.evaluation;
    };
    if (pending) return best();
    const Evaluation fresh = moulin::evaluate(database_, game.position());
    if (fresh.outcome == Outcome::draw || game.repeated().empty()) return fresh;

    const Evaluation found = best();
    if (found.outcome != Outcome::draw) return found;
    const bool proved = !found.spoilt || found.spoilt->proved;
    return {Outcome::draw, {}, Spoilt{Cause::repetition, fresh.outcome, fresh.distance, proved}};
}

Evaluation Rater::evaluate_move(const Game& game, const Move& move) {
    GainSearch gains = begin(game);
    const std::vector<Move> legal = game.legal_moves();
    const auto found = std::ranges::find(legal, move);
    if (found == legal.end()) throw InputError("the move is not legal");
    return rank(game, {*found}, Scope::values, gains).front().rated.evaluation;
}

std::vector<RatedMove> Rater::rate(const Game& game, const std::optional<Move>& pending,
                                   const std::optional<Move>& played) {
    GainSearch gains = begin(game);
    std::vector<RatedMove> moves;
    for (Candidate& candidate : rank(game, open_turns(game, pending), Scope::all, gains, played)) {
        RatedMove& rated = moves.emplace_back(std::move(candidate.rated));
        // A FEN does not say which move closed the mill, so nothing may be claimed of that move.
        if (!pending) rated.reasons = reasons_for(game.rules(), game.position(), rated.move);
    }
    if (moves.size() > 1 && is_mistake(moves[0].evaluation, moves[1].evaluation)) {
        moves[0].reasons.push_back(Reason::only_move);
    }
    return moves;
}

RatedMove Rater::best_move(const Game& game, const std::optional<Move>& pending) {
    GainSearch gains = begin(game);
    return rank(game, open_turns(game, pending), Scope::best, gains).at(0).rated;
}

std::vector<Move> Rater::line(Game& game, std::optional<Move> pending, const LineOptions& limits) {
    GainSearch gains = begin(game);
    const RatingOptions given = options_;
    options_.traps = false;
    BlockBudget budget(database_, options_.blocks.value_or(0));
    std::vector<Move> line;
    while (!game.ending()) {
        if (options_.blocks) {
            const auto successors = detail::successors_of(database_.rules(), game.position());
            if (line.empty()) budget.exempt(successors);
            if (!budget.admit(successors)) break;
        }
        const Candidate best = rank(game, open_turns(game, pending), Scope::best, gains).at(0);
        const bool drawn = best.outcome() == Outcome::draw;
        if (std::ssize(line) >= (drawn ? limits.max_drawn_plies : limits.max_plies)) break;
        game.play(line.emplace_back(best.rated.move));
        if (limits.to_gain && best.outcome() == Outcome::win && !line.back().captures.empty())
            break;
        pending.reset();
        if (options_.seed) ++*options_.seed;
    }
    for (std::size_t ply = 0; ply < line.size(); ++ply) game.undo();
    options_ = given;
    if (budget.ran_out()) cut_at_ = options_.blocks;
    return line;
}

std::vector<Rater::Candidate> Rater::rank(const Game& game, const std::vector<Move>& moves,
                                          Scope scope, GainSearch& gains,
                                          const std::optional<Move>& played) {
    const Position& position = game.position();
    const bool needs_gains = scope != Scope::values && distances_fall_short(database_, position);
    repetitions_.set(game.repeated());
    std::vector<Candidate> all;
    all.reserve(moves.size());
    for (const auto& [move, value, next_value] : detail::look_ahead(database_, position, moves)) {
        const RatedMove rated{move, detail::judge(database_, position, value), {}, {}};
        Candidate& candidate = all.emplace_back(Candidate{rated, value, next_value.distance});
        if (!game.repeated().empty() && is_quiet(move)) apply_repetition(game, candidate, gains);
        if (!database_.has_distances()) candidate.value.distance = 0;
        if (needs_gains && candidate.outcome() != Outcome::draw) {
            candidate.pressure = pressure(database_.rules(), after(position, move));
        }
    }
    if (all.empty()) return all;
    if (options_.seed) Random(*options_.seed).shuffle(all);

    // Splits the candidates into the best by `measure` and the rest.
    const auto divide = [&](auto measure) {
        const auto best = std::invoke(measure, *std::ranges::max_element(all, {}, measure));
        std::pair<std::vector<Candidate*>, std::vector<Candidate*>> parts;
        for (Candidate& each : all) {
            (std::invoke(measure, each) == best ? parts.first : parts.second).push_back(&each);
        }
        return parts;
    };
    if (needs_gains) {
        // The block budget is spent on the best moves first.
        auto [best, others] = divide(&Candidate::by_value);
        add_gains(best, scope, gains);
        std::erase_if(others,
                      [&](Candidate* each) { return played && each->rated.move != played; });
        if (scope == Scope::all && !has_distance(database_, position)) {
            add_gains(others, scope, gains);
        }
    }
    if (const auto blocks = gains.cut_at()) cut_at_ = blocks;
    if (options_.traps && scope != Scope::values) {
        for (Candidate& each : all) {
            if (each.outcome() == Outcome::win) each.rated.traps = 0;
        }
        add_traps(position, divide(&Candidate::by_gain).first, scope);
    }
    std::ranges::stable_sort(all, std::greater(), &Candidate::merit);
    return all;
}

void Rater::apply_repetition(const Game& game, Candidate& candidate, GainSearch& gains) {
    const Position& position = game.position();
    const Position next = after(position, candidate.rated.move);
    const Evaluation fresh = candidate.rated.evaluation;
    candidate.ends_by_repetition = game.occurrences(next) >= 2;
    if (fresh.outcome == Outcome::draw || candidate.next_distance == 0) return;

    const std::optional<int> limit = move_limit_in(game.rules(), position);
    const int most = limit ? *limit - next.quiet_plies : Repetitions::never - 1;
    const std::optional<int> distance =
        candidate.ends_by_repetition ? Repetitions::never
                                     : repetitions_.distance(next, candidate.next_distance, most);
    if (!distance && !database_.has_distances()) {
        // Without distances, only a forced gain can show that the winner gets past the repetitions.
        const int plies = default_horizon + (fresh.outcome == Outcome::loss ? 1 : 0);
        const auto found = gains.after_move(candidate.rated.move, plies);
        if (found && found->proved) return;
    }
    if (distance && *distance <= most) {
        candidate.next_distance = *distance;
        candidate.value.distance = *distance + 1;
        candidate.rated.evaluation = detail::judge(database_, position, candidate.value);
        return;
    }
    candidate.rated.evaluation = {
        Outcome::draw, std::nullopt,
        Spoilt{Cause::repetition, fresh.outcome, fresh.distance, distance.has_value()}};
}

void Rater::add_gains(std::vector<Candidate*> open, Scope scope, GainSearch& gains) {
    std::erase_if(open, [](const Candidate* each) { return each->outcome() == Outcome::draw; });
    for (int plies = 1; plies <= options_.horizon; ++plies) {
        if (scope == Scope::best && open.size() <= 1) return;
        const Outcome outcome = plies % 2 == 1 ? Outcome::win : Outcome::loss;
        bool proved = false;
        std::erase_if(open, [&](Candidate* each) {
            if (each->outcome() != outcome) return false;
            const auto found = gains.after_move(each->rated.move, plies);
            if (!found) return false;
            proved = proved || found->proved;
            each->gain_plies = plies;
            each->gain_is_proved = found->proved;
            each->rated.cut_short = !found->proved;
            if (found->proved && !each->rated.evaluation.distance) {
                each->rated.forced = {plies, found->gain};
            }
            return true;
        });
        if (scope == Scope::best && outcome == Outcome::win && proved) return;
    }
}

/// Rates traps for the best moves only. The choice lies among them, and a worse move sets more
/// traps just because it gives the opponent more to lose.
void Rater::add_traps(const Position& position, const std::vector<Candidate*>& best, Scope scope) {
    const Rules& rules = database_.rules();
    BlockBudget budget(database_, options_.blocks.value_or(0));
    if (options_.blocks) budget.exempt(detail::successors_of(rules, position));
    std::vector<Candidate*> searched;
    std::vector<Position> successors;
    for (Candidate* each : best) {
        const Position next = after(position, each->rated.move);
        if (each->outcome() == Outcome::win || each->ends_by_repetition) {
            each->rated.traps = 0;
        } else if (!options_.blocks || budget.admit(detail::successors_of(rules, next))) {
            searched.push_back(each);
            successors.push_back(next);
        } else {
            each->rated.cut_short = true;
        }
    }
    // The block budget is spent breadth first: one turn of every move, then deeper.
    const TrapEffort effort{budget.ran_out() ? 0 : default_trap_probes, scope == Scope::all,
                            options_.blocks ? &budget : nullptr};
    const auto chances = trap_chances(database_, successors, effort);
    for (std::size_t i = 0; i < chances.size(); ++i) searched[i]->rated.traps = chances[i];
    if (budget.ran_out()) cut_at_ = options_.blocks;
}

GainSearch Rater::begin(const Game& game) const {
    require_rules(database_.folder(), database_.rules(), game.rules());
    database_.graph().check(game.position());
    return {database_, game, options_.blocks};
}

}  // namespace moulin
