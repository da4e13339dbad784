#include "analysis/rating.hpp"

#include <fmt/format.h>

#include <array>

#include "analysis/rater.hpp"

namespace moulin {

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
