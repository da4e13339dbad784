#include "play/standings.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/review.hpp"

namespace moulin {
namespace {

constexpr std::array both_colors{Color::white, Color::black};

auto ranking_key(const Standing& row) {
    return std::tuple(row.points(), row.head_to_head, row.sonneborn_berger, row.wins,
                      -row.mistakes);
}

void add_result(Standing& row, const FinishedGame& game, Color color) {
    const Verdict& verdict = game.verdict;
    row.mistakes += game.mistakes.by(color);
    if (!verdict.winner) {
        ++row.draws;
    } else if (verdict.winner == color) {
        ++row.wins;
    } else {
        ++row.losses;
        const Forfeit* forfeit = std::get_if<Forfeit>(&verdict.reason);
        if (forfeit != nullptr && *forfeit != Forfeit::resignation) ++row.forfeits;
    }
}

void add_tie_breaks(Standing& row, double opponent_points, const Verdict& verdict, Color color) {
    if (verdict.winner == other(color)) return;
    const double score = verdict.winner ? 1 : 0.5;
    row.sonneborn_berger += score * opponent_points;
    if (row.points() == opponent_points) row.head_to_head += score;
}

}  // namespace

Mistakes count_mistakes(const Database& database, const Game& game, std::size_t prescribed) {
    Mistakes mistakes;
    for (const std::size_t ply : mistaken_plies(database, record_of(game))) {
        if (ply < prescribed) continue;
        ++(game.positions()[ply].to_move == Color::white ? mistakes.white : mistakes.black);
    }
    return mistakes;
}

std::vector<Standing> standings(std::size_t players, std::span<const FinishedGame> games) {
    std::vector<Standing> rows(players);
    for (std::size_t player = 0; player < players; ++player) rows[player].player = player;
    for (const FinishedGame& game : games) {
        for (const Color color : both_colors) {
            add_result(rows.at(game.pairing.player(color)), game, color);
        }
    }
    for (const FinishedGame& game : games) {
        for (const Color color : both_colors) {
            add_tie_breaks(rows[game.pairing.player(color)],
                           rows[game.pairing.player(other(color))].points(), game.verdict, color);
        }
    }

    std::stable_sort(rows.begin(), rows.end(), [](const Standing& a, const Standing& b) {
        return ranking_key(a) > ranking_key(b);
    });
    for (std::size_t place = 0; place < players; ++place) {
        const bool tied = place > 0 && ranking_key(rows[place]) == ranking_key(rows[place - 1]);
        rows[place].rank = tied ? rows[place - 1].rank : static_cast<int>(place) + 1;
    }
    return rows;
}

}  // namespace moulin
