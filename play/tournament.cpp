#include "play/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "analysis/review.hpp"

namespace moulin {
namespace {

constexpr std::size_t max_players = 100;
constexpr std::size_t max_games = 100'000;
constexpr std::array both_colors{Color::white, Color::black};

auto ranking_key(const Standing& row) {
    return std::tuple(row.points(), row.head_to_head, row.sonneborn_berger, row.wins,
                      -row.mistakes);
}

double points_of(Color color, const Verdict& verdict) {
    if (!verdict.winner) return 0.5;
    return verdict.winner == color ? 1 : 0;
}

void add_result(Results& results, Color color, const Verdict& verdict) {
    if (!verdict.winner) ++results.draws;
    if (verdict.winner == color) ++results.wins;
    if (verdict.winner == other(color)) ++results.losses;
}

}  // namespace

std::vector<Pairing> round_robin(std::size_t players, int rounds, std::size_t openings) {
    if (players < 2 || players > max_players) {
        throw InputError(fmt::format("a tournament takes from 2 to {} players", max_players));
    }
    const std::size_t meetings = std::max<std::size_t>(2 * openings, 1);  // Of a pair, in a round.
    const std::size_t per_round = meetings * players * (players - 1) / 2;
    if (rounds < 1 || static_cast<std::size_t>(rounds) > max_games / per_round) {
        throw InputError(fmt::format(
            "this tournament takes from 1 to {} rounds: the limit is {} games, and a round has {}",
            max_games / per_round, max_games, per_round));
    }

    // An odd number of players stand in a circle. Each in turn is the pivot, and the others meet
    // their mirror images about it. The pivot meets the player left over, or rests.
    const std::size_t circle = players % 2 == 1 ? players : players - 1;
    std::vector<Pairing> pairings;
    for (std::size_t meeting = 0; meeting < rounds * meetings; ++meeting) {
        const auto pair = [&](std::size_t first, std::size_t second, bool first_is_white) {
            if (first_is_white == (meeting % 2 == 1)) std::swap(first, second);
            const int round = static_cast<int>(meeting / meetings) + 1;
            pairings.push_back({round, first, second, meeting % meetings / 2});
        };
        for (std::size_t pivot = 0; pivot < circle; ++pivot) {
            if (circle < players) pair(pivot, circle, pivot % 2 == 0);
            for (std::size_t step = 1; step <= circle / 2; ++step) {
                pair((pivot + step) % circle, (pivot + circle - step) % circle, step % 2 == 1);
            }
        }
    }
    return pairings;
}

Mistakes count_mistakes(const Database& database, const Record& record) {
    Mistakes mistakes;
    for (const Chance& missed : chances_in(database, record, /*missed_only=*/true)) {
        ++(missed.position.to_move == Color::white ? mistakes.white : mistakes.black);
    }
    return mistakes;
}

std::vector<Standing> standings(std::size_t players, std::span<const FinishedGame> games) {
    std::vector<Standing> rows(players);
    for (std::size_t player = 0; player < players; ++player) rows[player].player = player;
    for (const auto& [pairing, verdict, plies, mistakes] : games) {
        const Forfeit* forfeit = std::get_if<Forfeit>(&verdict.reason);
        const bool is_forfeit = forfeit != nullptr && *forfeit != Forfeit::resignation;
        for (const Color color : both_colors) {
            Standing& row = rows.at(pairing.player(color));
            add_result(row, color, verdict);
            add_result(row.by_color[static_cast<std::size_t>(color)], color, verdict);
            if (is_forfeit && verdict.winner == other(color)) ++row.forfeits;
            row.mistakes += color == Color::white ? mistakes.white : mistakes.black;
        }
    }
    for (const FinishedGame& game : games) {
        for (const Color color : both_colors) {
            Standing& row = rows[game.pairing.player(color)];
            const double opponent = rows[game.pairing.player(other(color))].points();
            row.sonneborn_berger += points_of(color, game.verdict) * opponent;
            if (row.points() == opponent) row.head_to_head += points_of(color, game.verdict);
        }
    }

    std::ranges::stable_sort(rows, std::greater(), ranking_key);
    for (std::size_t place = 0; place < players; ++place) {
        const bool tied = place > 0 && ranking_key(rows[place]) == ranking_key(rows[place - 1]);
        rows[place].rank = tied ? rows[place - 1].rank : static_cast<int>(place) + 1;
    }
    return rows;
}

MatchScore match_score(std::span<const FinishedGame> games) {
    // Each pair adds its score and the square of that; a last game alone weighs half a pair.
    double sum = 0;
    double squares = 0;
    for (std::size_t first = 0; first < games.size(); first += 2) {
        const auto pair = games.subspan(first, std::min<std::size_t>(2, games.size() - first));
        double points = 0;
        for (const auto& [pairing, verdict, plies, mistakes] : pair) {
            points += points_of(pairing.white == 0 ? Color::white : Color::black, verdict);
        }
        sum += points / 2;
        squares += points * points / static_cast<double>(2 * pair.size());
    }
    // The method adds z² pairs, half won and half lost, so that equal results still have a spread.
    constexpr double z = 1.959964;
    const double pairs = static_cast<double>(games.size()) / 2;
    const double adjusted = pairs + z * z;
    const double mean = (sum + z * z / 2) / adjusted;
    const double variance = (squares + z * z / 2) / adjusted - mean * mean;
    const double margin = z * std::sqrt(variance / adjusted);
    return {sum / pairs, std::max(mean - margin, 0.0), std::min(mean + margin, 1.0)};
}

}  // namespace moulin
