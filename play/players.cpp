#include "play/players.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "analysis/random.hpp"
#include "analysis/rater.hpp"
#include "game/text.hpp"

namespace moulin {
namespace {

constexpr std::array<std::string_view, all_levels.size()> level_names{"beginner", "easy", "medium",
                                                                      "hard", "perfect"};
constexpr int medium_depth = 4;

class PerfectPlayer final : public Player {
public:
    PerfectPlayer(Database database, bool traps, std::uint64_t seed, SearchLimits limits)
        : database_(std::move(database)), traps_(traps), limits_(limits), random_(seed) {
        database_.require_distances("play");
    }

    Move choose(const Game& game) override {
        return Rater(database_, {traps_, random_.next(), limits_.horizon, limits_.blocks})
            .best_move(game);
    }

private:
    Database database_;
    bool traps_;
    SearchLimits limits_;
    Random random_;
};

/// Plays some moves by a shallow search, whose mistakes look more human than random ones.
class FalliblePlayer final : public Player {
public:
    FalliblePlayer(const Database& database, std::uint64_t seed, SearchLimits limits)
        : random_(seed),
          perfect_(std::make_unique<PerfectPlayer>(database, false, random_.next(), limits)),
          searching_(make_alpha_beta_player(medium_depth, random_.next())) {}

    Move choose(const Game& game) override {
        constexpr int moves_per_search = 6;
        return (random_.below(moves_per_search) == 0 ? searching_ : perfect_)->choose(game);
    }

private:
    Random random_;
    std::unique_ptr<Player> perfect_;
    std::unique_ptr<Player> searching_;
};

}  // namespace

std::string_view to_string(Level level) {
    return level_names.at(static_cast<std::size_t>(level));
}

Level parse_level(std::string_view name) {
    std::string known;
    for (const Level level : all_levels) {
        if (to_lower(trim(name)) == to_string(level)) return level;
        known += fmt::format(" {}", to_string(level));
    }
    throw InputError(fmt::format("there is no level {}; the levels are{}", in_quotes(name), known));
}

std::unique_ptr<Player> make_player(const Database& database, Level level, std::uint64_t seed,
                                    SearchLimits limits) {
    switch (level) {
        case Level::beginner: return make_alpha_beta_player(1, seed, Judgement::material);
        case Level::easy: return make_alpha_beta_player(2, seed, Judgement::material);
        case Level::medium: return make_alpha_beta_player(medium_depth, seed);
        case Level::hard: return std::make_unique<FalliblePlayer>(database, seed, limits);
        case Level::perfect: break;
    }
    return std::make_unique<PerfectPlayer>(database, true, seed, limits);
}

std::unique_ptr<Player> make_plain_perfect_player(const Database& database, std::uint64_t seed) {
    return std::make_unique<PerfectPlayer>(database, false, seed, SearchLimits());
}

}  // namespace moulin
