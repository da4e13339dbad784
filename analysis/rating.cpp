#include "analysis/rating.hpp"

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "analysis/gain_search.hpp"
#include "analysis/random.hpp"
#include "analysis/rater.hpp"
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

Evaluation spoilt_by_repetition(const Evaluation& fresh, bool proved) {
    return {Outcome::draw, {}, Spoilt{Cause::repetition, fresh.outcome, fresh.distance, proved}};
}

/// A move with all that decides its rank.
struct RankedMove : RatedMove {
    int distance = 0;                  ///< Even where the evaluation reports none.
    int next_distance = 0;             ///< That of the position after the move.
    int gain_plies = max_horizon + 1;  ///< No gain is forced sooner.
    bool gain_is_proved = false;
    int pressure = 0;

    [[nodiscard]] Outcome outcome() const { return evaluation.outcome; }

    // Sort keys, in which greater is better.
    [[nodiscard]] auto by_value() const {
        const auto [worst, best] = outcome_bounds(evaluation);
        return std::pair(outcome(), best == Outcome::draw ? worst : best);
    }
    /// A gain comes before a distance, which a placement would restart. The distance is what makes
    /// a won game end, so the winner puts only a proved gain before it.
    [[nodiscard]] auto by_gain() const {
        const bool is_sure = gain_is_proved || outcome() == Outcome::loss;
        return std::tuple(
            by_value(), distance_score(outcome(), is_sure ? gain_plies : max_horizon + 1),
            distance_score(by_value().second, distance), distance_score(outcome(), gain_plies),
            distance_score(outcome(), gain_is_proved ? 0 : 1));
    }
    [[nodiscard]] auto merit() const {
        // A draw by the move limit is one slip from the result that the limit spoilt.
        const bool limited = evaluation.spoilt && evaluation.spoilt->cause == Cause::move_limit;
        return std::tuple(by_gain(), traps.value_or(0),
                          limited ? evaluation.spoilt->outcome : Outcome::draw,
                          distance_score(outcome(), next_distance),
                          outcome() == Outcome::draw ? 0 : move.captures.size(), pressure);
    }
};

/// Splits the moves into the best by `measure` and the rest. There must be some.
template <class Measure>
auto split_best(std::vector<RankedMove>& all, Measure measure) {
    const auto best = std::invoke(measure, *std::ranges::max_element(all, {}, measure));
    std::pair<std::vector<RankedMove*>, std::vector<RankedMove*>> parts;
    for (RankedMove& each : all) {
        (std::invoke(measure, each) == best ? parts.first : parts.second).push_back(&each);
    }
    return parts;
}

/// How much a ranking finds out: the values, the best move too, or everything about every move.
enum class Scope : std::uint8_t { values, best, all };

}  // namespace

/// The work on one question about a game. It follows the game, if moves are played meanwhile.
class Rater::Ranking {
public:
    RatingOptions options;

    Ranking(Rater& rater, const Game& game, Scope scope)
        : options(rater.options_),
          rater_(rater),
          database_(rater.database_),
          game_(game),
          scope_(scope),
          gains_(database_, game, options.blocks) {
        require_rules(database_.folder(), database_.rules(), game.rules());
        database_.graph().check(game.position());
    }

    /// These moves of the game's position, best first.
    std::vector<RankedMove> rank(const std::vector<Move>& moves, std::optional<Move> played = {}) {
        const Position& position = game_.position();
        const bool with_gains =
            scope_ != Scope::values && distances_fall_short(database_, position);
        rater_.repetitions_.set(game_.repeated());
        std::vector<RankedMove> all;
        for (const auto& [move, evaluation, value, next_distance] :
             detail::look_ahead(database_, position, moves)) {
            RankedMove ranked{{move, evaluation, {}, {}}, value.distance, next_distance};
            if (!game_.repeated().empty() && is_quiet(move)) apply_repetition(ranked);
            if (!database_.has_distances()) ranked.distance = 0;
            if (with_gains && ranked.outcome() != Outcome::draw) {
                ranked.pressure = pressure(database_.rules(), after(position, move));
            }
            all.push_back(ranked);
        }
        if (all.empty()) return all;
        if (options.seed) Random(*options.seed).shuffle(all);

        if (with_gains) {
            // The block budget is spent on the best moves first.
            auto [best, others] = split_best(all, &RankedMove::by_value);
            add_gains(best);
            std::erase_if(others, [&](RankedMove* each) { return played && each->move != played; });
            if (scope_ == Scope::all && !has_distance(database_, position)) add_gains(others);
        }
        note_cut(gains_.budget());
        if (options.traps && scope_ != Scope::values) add_traps(all);
        std::ranges::stable_sort(all, std::greater(), &RankedMove::merit);
        return all;
    }

    RatedMove best(const std::optional<Move>& pending) {
        return rank(open_turns(game_, pending)).at(0);
    }

    void note_cut(const BlockBudget& budget) {
        if (budget.ran_out()) rater_.cut_at_ = budget.limit();
    }

private:
    void apply_repetition(RankedMove& ranked) {
        const Evaluation fresh = ranked.evaluation;
        if (fresh.outcome == Outcome::draw || ranked.next_distance == 0) return;

        const Position next = after(game_.position(), ranked.move);
        const std::optional<int> limit = move_limit_in(game_.rules(), next);
        const int most = limit ? *limit - next.quiet_plies : Repetitions::never - 1;
        const std::optional<int> distance =
            game_.occurrences(next) >= 2
                ? Repetitions::never
                : rater_.repetitions_.distance(next, ranked.next_distance, most);
        if (!distance && !database_.has_distances()) {
            // With no distances, only a forced gain shows that the winner gets past repetitions.
            const int plies = default_horizon + (fresh.outcome == Outcome::loss ? 1 : 0);
            const auto found = gains_.after_move(ranked.move, plies);
            if (found && found->proved) return;
        }
        if (distance && *distance <= most) {
            ranked.next_distance = *distance;
            ranked.distance = *distance + 1;
            if (fresh.distance) ranked.evaluation.distance = ranked.distance;
            return;
        }
        ranked.evaluation = spoilt_by_repetition(fresh, distance.has_value());
    }

    void add_gains(std::vector<RankedMove*> open) {
        std::erase_if(open, [](RankedMove* each) { return each->outcome() == Outcome::draw; });
        for (int plies = 1; plies <= options.horizon; ++plies) {
            if (scope_ == Scope::best && open.size() <= 1) return;
            const Outcome outcome = plies % 2 == 1 ? Outcome::win : Outcome::loss;
            bool proved = false;
            std::erase_if(open, [&](RankedMove* each) {
                if (each->outcome() != outcome) return false;
                const auto found = gains_.after_move(each->move, plies);
                if (!found) return false;
                proved = proved || found->proved;
                each->gain_plies = plies;
                each->gain_is_proved = found->proved;
                each->cut_short = !found->proved;
                if (found->proved && !each->evaluation.distance)
                    each->forced = {plies, found->gain};
                return true;
            });
            if (scope_ == Scope::best && outcome == Outcome::win && proved) return;
        }
    }

    /// Rates traps for the best moves only. The choice lies among them, and a worse move sets more
    /// traps just because it gives the opponent more to lose.
    void add_traps(std::vector<RankedMove>& all) {
        for (RankedMove& each : all) {
            if (each.outcome() == Outcome::win) each.traps = 0;
        }
        BlockBudget budget(database_, options.blocks);
        budget.exempt_moves(game_.position());
        std::vector<RankedMove*> searched;
        std::vector<Position> successors;
        for (RankedMove* each : split_best(all, &RankedMove::by_gain).first) {
            const Position next = after(game_.position(), each->move);
            if (each->outcome() == Outcome::win || game_.occurrences(next) >= 2) {
                each->traps = 0;
            } else if (budget.admit_moves(next)) {
                searched.push_back(each);
                successors.push_back(next);
            } else {
                each->cut_short = true;
            }
        }
        // The block budget is spent breadth first: one turn of every move, then deeper.
        TrapEffort effort{.persists = scope_ == Scope::all, .budget = &budget};
        if (budget.ran_out()) effort.probes = 0;
        const auto chances = trap_chances(database_, successors, effort);
        for (std::size_t i = 0; i < chances.size(); ++i) searched[i]->traps = chances[i];
        note_cut(budget);
    }

    Rater& rater_;
    const Database& database_;
    const Game& game_;
    Scope scope_;
    GainSearch gains_;
};

Rater::Rater(const Database& database, const RatingOptions& options)
    : database_(database), options_(options), repetitions_(database) {
    if (options.horizon < 0 || options.horizon > max_horizon) {
        throw InputError(fmt::format("the horizon must be from 0 to {} plies", max_horizon));
    }
}

Evaluation Rater::evaluate(const Game& game, const std::optional<Move>& pending) {
    Ranking ranking(*this, game, Scope::values);
    if (const auto ending = game.ending()) return detail::finished(ending->outcome);
    if (pending) return ranking.best(pending).evaluation;
    const Evaluation fresh = moulin::evaluate(database_, game.position());
    if (fresh.outcome == Outcome::draw || game.repeated().empty()) return fresh;

    const Evaluation found = ranking.best(pending).evaluation;
    if (found.outcome != Outcome::draw) return found;
    return spoilt_by_repetition(fresh, !found.spoilt || found.spoilt->proved);
}

Evaluation Rater::evaluate_move(const Game& game, const Move& move) {
    Ranking ranking(*this, game, Scope::values);
    const std::vector<Move> legal = game.legal_moves();
    const auto found = std::ranges::find(legal, move);
    if (found == legal.end()) throw InputError("the move is not legal");
    return ranking.rank({*found}).front().evaluation;
}

std::vector<RatedMove> Rater::rate(const Game& game, const std::optional<Move>& pending,
                                   const std::optional<Move>& played) {
    const auto ranked = Ranking(*this, game, Scope::all).rank(open_turns(game, pending), played);
    std::vector<RatedMove> moves(ranked.begin(), ranked.end());
    for (RatedMove& rated : moves) {
        // A FEN does not say which move closed the mill, so nothing may be claimed of that move.
        if (!pending) rated.reasons = reasons_for(game.rules(), game.position(), rated.move);
    }
    if (moves.size() > 1 && is_mistake(moves[0].evaluation, moves[1].evaluation)) {
        moves[0].reasons.push_back(Reason::only_move);
    }
    return moves;
}

RatedMove Rater::best_move(const Game& game, const std::optional<Move>& pending) {
    return Ranking(*this, game, Scope::best).best(pending);
}

std::vector<Move> Rater::line(Game& game, std::optional<Move> pending, const LineOptions& limits) {
    Ranking ranking(*this, game, Scope::best);
    ranking.options.traps = false;
    BlockBudget budget(database_, options_.blocks);
    if (!game.ending()) budget.exempt_moves(game.position());
    std::vector<Move> line;
    while (!game.ending() && budget.admit_moves(game.position())) {
        const RatedMove best = ranking.best(std::exchange(pending, std::nullopt));
        const Outcome outcome = best.evaluation.outcome;
        const int most = outcome == Outcome::draw ? limits.max_drawn_plies : limits.max_plies;
        if (std::ssize(line) >= most) break;
        game.play(line.emplace_back(best.move));
        if (limits.to_gain && outcome == Outcome::win && !best.move.captures.empty()) break;
        if (ranking.options.seed) ++*ranking.options.seed;
    }
    for (std::size_t ply = 0; ply < line.size(); ++ply) game.undo();
    ranking.note_cut(budget);
    return line;
}

std::string_view to_string(Gain gain) {
    constexpr std::array<std::string_view, 3> names{"stone", "game", "stone_or_game"};
    return names.at(static_cast<std::size_t>(gain));
}

std::string describe(ForcedGain forced, Outcome outcome) {
    constexpr std::array<std::string_view, 3> prizes{"a stone", "the game", "a stone or the game"};
    return fmt::format(
        "{} {} {}", outcome == Outcome::win ? "wins" : "loses",
        prizes.at(static_cast<std::size_t>(forced.gain)),
        forced.plies == 1 ? "at once" : fmt::format("by force in {} plies", forced.plies));
}

std::vector<RatedMove> rate_moves(const Database& database, const Game& game,
                                  const RatingOptions& options) {
    return Rater(database, options).rate(game);
}

std::vector<RatedMove> rate_moves(const Database& database, const Position& position,
                                  const RatingOptions& options) {
    return rate_moves(database, Game(database.rules(), position), options);
}

std::vector<RatedMove> rate_moves(const Database& database, const Situation& situation,
                                  const RatingOptions& options) {
    return Rater(database, options).rate(situation.game, situation.pending);
}

Evaluation evaluate_move(const Database& database, const Game& game, const Move& move) {
    return Rater(database).evaluate_move(game, move);
}

std::vector<Move> best_line(const Database& database, const Game& game,
                            const LineOptions& options) {
    return best_line(database, Situation(game), options);
}

std::vector<Move> best_line(const Database& database, const Position& position,
                            const LineOptions& options) {
    return best_line(database, Game(database.rules(), position), options);
}

std::vector<Move> best_line(const Database& database, const Situation& situation,
                            const LineOptions& options) {
    database.require_distances("the best line");
    Game game = situation.game;
    return Rater(database, {false, options.seed, options.horizon, options.blocks})
        .line(game, situation.pending, options);
}

}  // namespace moulin
