#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/evaluation.hpp"
#include "analysis/reasons.hpp"

namespace moulin {

/// What the winner gets: a stone, the end of the game, or whichever the loser chooses.
enum class Gain : std::uint8_t { stone, game, stone_or_game };

/// How soon the winner next takes a stone or ends the game. The winner hurries, and plays only
/// moves that keep the win. The loser delays, and neither a placement nor a capture by the loser
/// stops the count. It stands in for the distance, which the default database lacks while placing.
struct ForcedGain {
    int plies = 0;  ///< Counting the move that is rated, and the one that gains.
    Gain gain = Gain::stone;
    friend constexpr bool operator==(ForcedGain, ForcedGain) = default;
};

/// For programs: the enumerator's name.
[[nodiscard]] std::string_view to_string(Gain gain);
/// For the side that has this outcome, such as "loses a stone by force in 4 plies".
[[nodiscard]] std::string describe(ForcedGain forced, Outcome outcome);

/// The horizon is the number of plies within which every forced gain is found.
inline constexpr int default_horizon = 7;
inline constexpr int max_horizon = 25;

struct RatedMove {
    Move move;
    Evaluation evaluation;  ///< For the side that plays the move, counting the move itself.
    std::vector<Reason> reasons;
    /// On request: the chance, from 0 to 1, that the opponent goes wrong soon. It is 0 for a win.
    /// Of the other moves only the best have it, and only if the search was deep enough to tell.
    std::optional<double> traps;
    /// None for a draw, for a move that has a distance, and beyond the horizon. The first move's
    /// is also that of the position.
    std::optional<ForcedGain> forced{};
    bool cut_short = false;  ///< Whether a budget of blocks has left out `forced` or `traps`.
    friend bool operator==(const RatedMove&, const RatedMove&) = default;
};

/// Moves are ordered by value, forced gain and distance, and then by these options. By default the
/// order is fixed. Among wins, and among losses, the distance that follows a capture counts too.
struct RatingOptions {
    bool traps = false;                   ///< By `RatedMove::traps`; costs some thousand probes.
    std::optional<std::uint64_t> seed{};  ///< Shuffles those that are still equal.
    int horizon = default_horizon;        ///< From 0, for no search, to `max_horizon`.
    /// The block budget of the search for forced gains, and separately of the search for traps. By
    /// default only gains have one, of 2,000 blocks, and only after `repack --smallest`.
    std::optional<std::uint64_t> blocks{};
};

/// Every legal move, best first; none if the game is over. The values are exact for the game's
/// history: those of the same game in which a move into a position that has stood twice draws.
///
/// From a won position, always playing the first move wins, whatever the options. A values-only
/// database cannot promise that: beyond the horizon its winning moves may go round in circles.
[[nodiscard]] std::vector<RatedMove> rate_moves(const Database& database, const Game& game,
                                                const RatingOptions& options = {});
[[nodiscard]] std::vector<RatedMove> rate_moves(const Database& database, const Position& position,
                                                const RatingOptions& options = {});
/// If a capture is pending, only the turns that complete it.
[[nodiscard]] std::vector<RatedMove> rate_moves(const Database& database,
                                                const Situation& situation,
                                                const RatingOptions& options = {});

/// What `rate_moves` says of this one legal move, without looking up the others.
[[nodiscard]] Evaluation evaluate_move(const Database& database, const Game& game,
                                       const Move& move);

struct LineOptions {
    int max_plies = 1000;                   ///< If the game is won or lost.
    int max_drawn_plies = 12;               ///< If it is drawn.
    std::optional<std::uint64_t> seed{};    ///< As in `RatingOptions`.
    int horizon = default_horizon;          ///< As in `RatingOptions`.
    std::optional<std::uint64_t> blocks{};  ///< Also ends the line early, after at least one ply.
    bool to_gain = false;                   ///< Ends the line when the winner takes a stone.
};

/// Best play by both sides, to the end of the game or the options' length. With distance to capture
/// it hurries from each capture to the next, which need not be the shortest way to the end.
/// Throws DatabaseError on a values-only database.
[[nodiscard]] std::vector<Move> best_line(const Database& database, const Game& game,
                                          const LineOptions& options = {});
[[nodiscard]] std::vector<Move> best_line(const Database& database, const Position& position,
                                          const LineOptions& options = {});
[[nodiscard]] std::vector<Move> best_line(const Database& database, const Situation& situation,
                                          const LineOptions& options = {});

}  // namespace moulin
