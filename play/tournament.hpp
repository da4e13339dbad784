#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "db/database.hpp"
#include "play/match.hpp"

// Who meets whom in a tournament, and how the players rank.

namespace moulin {

/// One game of a tournament. Players are numbered from 0, and rounds from 1.
struct Pairing {
    int round = 1;
    std::size_t white = 0;
    std::size_t black = 0;
    std::size_t opening = 0;  ///< Numbered from 0, if the tournament has any.

    [[nodiscard]] constexpr std::size_t player(Color color) const {
        return color == Color::white ? white : black;
    }
    friend constexpr bool operator==(Pairing, Pairing) = default;
};

/// In each round everyone meets everyone once, and each pair swaps colours from round to round.
/// With openings, each pair plays each of them twice a round instead, once with each colour.
///
/// A player's colours alternate, but for one repeat if the players are even in number. More rounds
/// extend the same list. Throws InputError if there are too many players or games.
[[nodiscard]] std::vector<Pairing> round_robin(std::size_t players, int rounds,
                                               std::size_t openings = 0);

/// Each side's number of moves that turned a win into less, or a draw into a loss.
struct Mistakes {
    int white = 0;
    int black = 0;

    friend constexpr bool operator==(Mistakes, Mistakes) = default;
};

/// The plies of a prescribed opening are no player's.
[[nodiscard]] Mistakes count_mistakes(const Database& database, const Record& record);

struct FinishedGame {
    Pairing pairing;
    Verdict verdict;
    std::size_t plies = 0;
    Mistakes mistakes{};
};

struct Results {
    int wins = 0;
    int draws = 0;
    int losses = 0;

    [[nodiscard]] int games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const { return wins + draws / 2.0; }
};

/// One row of the table. Scores are multiples of a quarter, which a double holds exactly.
struct Standing : Results {
    std::size_t player = 0;
    int rank = 0;  ///< From 1; shared by players who are level on every tie-break.
    std::array<Results, 2> by_color{};
    int forfeits = 0;  ///< The losses on time, by an illegal move or by an engine's failure.
    int mistakes = 0;
    double head_to_head = 0;      ///< Points won from those who have as many points.
    double sonneborn_berger = 0;  ///< The points of those beaten, and half of those drawn with.
};

/// Best first: by points, head to head, Sonneborn-Berger score, wins, and fewest mistakes.
[[nodiscard]] std::vector<Standing> standings(std::size_t players,
                                              std::span<const FinishedGame> games);

/// A share of the points, with the bounds of its 95% confidence interval.
struct MatchScore {
    double score;
    double low;
    double high;
};

/// That of player 0, who plays in all of the games; there must be some. The interval is Agresti and
/// Coull's. Its unit is a pair of consecutive games, since these may share an opening.
[[nodiscard]] MatchScore match_score(std::span<const FinishedGame> games);

}  // namespace moulin
