#include "analysis/summary.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "analysis/review.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// The index in `phase_names`.
std::size_t phase_of(const Rules& rules, const Position& position) {
    if (position.mover.in_hand > 0) return 0;
    return may_fly(rules, position.mover.stones.size(), 0) ? 2 : 1;
}

}  // namespace

std::uint64_t PlayerSummary::mistakes() const {
    return std::accumulate(mistakes_by_phase.begin(), mistakes_by_phase.end(), std::uint64_t{0});
}

std::optional<double> PlayerSummary::share_well_played(std::uint64_t count) const {
    if (count == 0) return std::nullopt;
    return static_cast<double>(count - mistakes()) / static_cast<double>(count);
}

std::vector<std::size_t> Summary::add(const Record& record, const std::string& file,
                                      std::uint64_t game) {
    database_.graph().check(record.start.position);
    const std::vector<Chance> chances = chances_in(database_, record);
    const auto player_of = [&](std::size_t ply) {
        const Color side = record.side(ply);
        const std::string name = record.player(side).value_or(std::string(name_of(side)));
        return &players_.try_emplace(name, PlayerSummary{name}).first->second;
    };
    const std::array players{player_of(0), player_of(1)};
    ++games_;
    ++players[0]->games;
    if (players[1] != players[0]) ++players[1]->games;
    for (std::size_t ply = record.prescribed_plies(); ply < record.moves.size(); ++ply) {
        ++players[ply % 2]->moves;
    }
    std::vector<std::size_t> mistakes;
    for (const auto& [ply, position, taken] : chances) {
        ++players[ply % 2]->chances;
        if (taken) continue;
        mistakes.push_back(ply);
        ++players[ply % 2]->mistakes_by_phase[phase_of(rules(), position)];
        // A record that begins between a mill and its capture does not tell what stood before.
        if (ply == 0 && record.start.pending) continue;
        add_to_pitfall(position, record.moves[ply].move, {file, game, ply + 1});
    }
    return mistakes;
}

void Summary::add_to_pitfall(Position position, const Move& move, Pitfall::Place place) {
    position.quiet_plies = 0;
    const Outcome held = evaluate(database_, position).outcome;
    const Outcome left = -evaluate(database_, after(position, move)).outcome;
    if (left >= held) return;
    const auto [number, is_new] =
        pitfall_numbers_.try_emplace(symmetries_.class_of(position), pitfalls_.size());
    if (is_new) pitfalls_.push_back({position, std::move(place), 0, held});
    Pitfall& pitfall = pitfalls_[number->second];
    ++pitfall.mistakes;

    // The move is turned to fit the pitfall: it is the first there that leads to the same class.
    const std::vector<Move> moves = legal_moves(rules(), pitfall.position);
    const Move turned = *std::ranges::find(
        moves, symmetries_.class_of(after(position, move)),
        [&](const Move& each) { return symmetries_.class_of(after(pitfall.position, each)); });
    const auto known = std::ranges::find(pitfall.played, turned, &Pitfall::Played::move);
    if (known == pitfall.played.end()) return pitfall.played.push_back({turned, left, 1});
    ++known->times;
}

std::vector<PlayerSummary> Summary::players() const {
    std::vector<PlayerSummary> found;
    found.reserve(players_.size());
    for (const auto& [name, player] : players_) found.push_back(player);
    std::ranges::stable_sort(found, std::greater(), [](const PlayerSummary& player) {
        return std::pair(player.taken().value_or(-1), player.chances);
    });
    return found;
}

std::vector<Pitfall> Summary::pitfalls(std::size_t count) const {
    std::vector<std::reference_wrapper<const Pitfall>> all(pitfalls_.begin(), pitfalls_.end());
    std::ranges::stable_sort(all, std::greater(), &Pitfall::mistakes);
    std::vector<Pitfall> worst(
        all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size())));
    for (Pitfall& pitfall : worst) {
        for (const RatedMove& rated : rate_moves(database_, pitfall.position, {.horizon = 0})) {
            if (rated.evaluation.outcome == pitfall.outcome) pitfall.best.push_back(rated.move);
        }
        std::ranges::stable_sort(pitfall.played, std::greater(), &Pitfall::Played::times);
    }
    return worst;
}

}  // namespace moulin
