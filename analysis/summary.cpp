#include "analysis/summary.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "analysis/review.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

Phase phase_of(const Rules& rules, const Position& position) {
    if (position.mover.in_hand > 0) return Phase::placing;
    return may_fly(rules, position.mover.stones.size(), 0) ? Phase::flying : Phase::moving;
}

/// Whether the move would be a mistake with no history behind the position.
bool is_mistake_anyway(const Database& database, Position position, const Move& move) {
    position.quiet_plies = 0;
    return -evaluate(database, after(position, move)).outcome <
           evaluate(database, position).outcome;
}

}  // namespace

std::string_view to_string(Phase phase) {
    if (phase == Phase::placing) return "placing";
    return phase == Phase::moving ? "moving" : "flying";
}

std::uint64_t PlayerSummary::mistakes() const {
    return std::accumulate(mistakes_by_phase.begin(), mistakes_by_phase.end(), std::uint64_t{0});
}

std::optional<double> PlayerSummary::kept() const {
    if (moves == 0) return std::nullopt;
    return static_cast<double>(moves - mistakes()) / static_cast<double>(moves);
}

std::vector<std::size_t> Summary::add(const Record& record, const std::string& file,
                                      std::uint64_t game) {
    database_.graph().check(record.start.position);
    std::vector<std::size_t> mistakes = mistaken_plies(database_, record);
    games_.emplace_back(file, game);
    const auto entry = [&](Color color) {
        const std::string name = record.player(color).value_or(std::string(name_of(color)));
        return &players_.try_emplace(name, PlayerSummary{name}).first->second;
    };
    PlayerSummary* const white = entry(Color::white);
    PlayerSummary* const black = entry(Color::black);
    const auto player = [&](Color color) { return color == Color::white ? white : black; };
    ++white->games;
    if (black != white) ++black->games;
    for (std::size_t ply = record.prescribed_plies(); ply < record.moves.size(); ++ply) {
        ++player(record.side(ply))->moves;
    }
    Position position = record.start.position;
    std::size_t reached = 0;
    for (const std::size_t ply : mistakes) {
        for (; reached < ply; ++reached) position = after(position, record.moves[reached].move);
        const auto phase = static_cast<std::size_t>(phase_of(rules(), position));
        ++player(position.to_move)->mistakes_by_phase[phase];
        const Move& move = record.moves[ply].move;
        const bool begun = ply == 0 && record.start.pending;
        if (!begun && is_mistake_anyway(database_, position, move)) add_error(position, move, ply);
    }
    return mistakes;
}

void Summary::add_error(Position position, const Move& move, std::size_t ply) {
    position.quiet_plies = 0;
    Errors& errors =
        errors_
            .try_emplace(symmetries_.class_of(position), Errors{position, games_.size() - 1, ply})
            .first->second;
    ++errors.count;
    // Moves are grouped by the symmetry class they lead to, which no rotation changes.
    const PositionClass next_class = symmetries_.class_of(after(position, move));
    for (auto& [known, times] : errors.by_next_class) {
        if (known != next_class) continue;
        ++times;
        return;
    }
    errors.by_next_class.emplace_back(next_class, 1);
}

std::vector<PlayerSummary> Summary::players() const {
    std::vector<PlayerSummary> found;
    found.reserve(players_.size());
    for (const auto& [name, player] : players_) found.push_back(player);
    std::ranges::stable_sort(found, std::greater(), &PlayerSummary::games);
    return found;
}

std::vector<Pitfall> Summary::pitfalls(std::size_t count) const {
    std::vector<const Errors*> all;
    all.reserve(errors_.size());
    for (const auto& [position, errors] : errors_) all.push_back(&errors);
    std::vector<const Errors*> worst(std::min(count, all.size()));
    std::ranges::partial_sort_copy(all, worst, [](const Errors* a, const Errors* b) {
        return std::tie(b->count, a->game, a->ply) < std::tie(a->count, b->game, b->ply);
    });
    std::vector<Pitfall> found;
    found.reserve(worst.size());
    for (const Errors* errors : worst) found.push_back(pitfall(*errors));
    return found;
}

Pitfall Summary::pitfall(const Errors& errors) const {
    const std::vector<RatedMove> moves = rate_moves(database_, errors.position, {.horizon = 0});
    const auto& [file, game] = games_[errors.game];
    Pitfall found{errors.position,
                  {file, game, errors.ply + 1},
                  errors.count,
                  moves.at(0).evaluation.outcome};
    for (const RatedMove& rated : moves) {
        if (rated.evaluation.outcome == found.outcome) found.best.push_back(rated.move);
    }
    for (const auto& [next_class, times] : errors.by_next_class) {
        const auto played = std::ranges::find(moves, next_class, [&](const RatedMove& rated) {
            return symmetries_.class_of(after(errors.position, rated.move));
        });
        found.played.push_back({played->move, played->evaluation.outcome, times});
    }
    std::ranges::stable_sort(found.played, std::greater(), &Pitfall::Played::times);
    return found;
}

}  // namespace moulin
