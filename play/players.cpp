#include "play/players.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analysis/rater.hpp"
#include "db/error.hpp"
#include "game/text.hpp"

namespace moulin {

std::string_view to_string(Level level) {
    return level_names.at(static_cast<std::size_t>(level));
}

std::optional<Level> find_level(std::string_view name) {
    const auto place = std::ranges::find(level_names, name) - level_names.begin();
    if (place == std::ssize(level_names)) return std::nullopt;
    return static_cast<Level>(place);
}

Level parse_level(std::string_view name) {
    if (const auto level = find_level(to_lower(trim(name)))) return *level;
    throw InputError(fmt::format("there is no level {}; the levels are {}", in_quotes(name),
                                 fmt::join(level_names, " ")));
}

Player::Player(Database database, Level level, std::uint64_t seed, const RatingOptions& limits)
    : database_(std::move(database)),
      level_(level),
      limits_(limits),
      lapses_(seed),
      rating_(level == Level::hard ? lapses_.next() : seed),
      search_(level == Level::hard ? lapses_.next() : seed) {
    if (level >= Level::hard) database_.require_distances("play");
}

Choice Player::choose(const Game& game, const std::optional<Move>& pending) {
    constexpr int moves_per_lapse = 6;
    if (game.ending()) throw InputError("the game is over", "game_over");
    // A shallow search makes mistakes that look more human than random ones.
    const bool lapses = level_ == Level::hard && lapses_.below(moves_per_lapse) == 0;
    const Level level = lapses ? Level::medium : level_;
    if (level >= Level::hard) {
        try {
            Rater rater(database_,
                        {level == Level::perfect, rating_.next(), limits_.horizon, limits_.blocks});
            const RatedMove best = rater.best_move(game, pending);
            const auto [at_worst, at_best] = outcome_bounds(best.evaluation);
            return {best.move, at_worst == at_best ? std::optional(at_best) : std::nullopt};
        } catch (const DatabaseError& error) {
            // Over a network, only asking for a sector tells whether it is there.
            if (error.fault() != Fault::not_solved) throw;
        }
    }

    std::vector<Move> moves = open_turns(game, pending);
    search_.shuffle(moves);
    if (level >= Level::hard) return search_move(game, moves, database_, limits_.blocks);
    if (level == Level::medium) return {search_move(game, moves, 4, Judgement::positional)};
    return {search_move(game, moves, level == Level::easy ? 2 : 1, Judgement::material)};
}

}  // namespace moulin
