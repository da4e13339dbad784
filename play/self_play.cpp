#include "play/self_play.hpp"

#include <vector>

#include "analysis/random.hpp"
#include "play/players.hpp"

namespace moulin {

GameSource self_play(const Database& database, std::uint64_t seed) {
    std::vector levels{Level::beginner, Level::easy, Level::medium};
    if (database.has_distances() &&
        database.is_solved(sector_of(start_position(database.rules())))) {
        levels.push_back(Level::hard);
    }
    return [database, levels, random = Random(seed)]() mutable {
        const auto draw_player = [&] {
            const Level level = random.pick(levels);
            return make_player(database, level, random.next(), {.horizon = 0});
        };
        const std::unique_ptr<Player> white = draw_player();
        const std::unique_ptr<Player> black = draw_player();
        Game game(database.rules());
        while (!game.ending()) {
            game.play((game.position().to_move == Color::white ? white : black)->choose(game));
        }
        return game;
    };
}

GameSource quick_games(const Rules& rules, std::uint64_t seed) {
    return [rules, random = Random(seed)]() mutable {
        std::vector<std::unique_ptr<Player>> players;
        for (const Judgement judgement : {Judgement::material, Judgement::positional}) {
            for (const int depth : {1, 2}) {
                players.push_back(make_alpha_beta_player(depth, random.next(), judgement));
            }
        }
        Game game(rules);
        while (!game.ending()) game.play(players[random.below(players.size())]->choose(game));
        return game;
    };
}

}  // namespace moulin
