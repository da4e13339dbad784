#include "play/self_play.hpp"

#include <array>
#include <tuple>
#include <vector>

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
            return Player(database, level, random.next(), {.horizon = 0});
        };
        Player white = draw_player();
        Player black = draw_player();
        Game game(database.rules());
        while (!game.ending()) {
            game.play((game.position().to_move == Color::white ? white : black).choose(game).move);
        }
        return game;
    };
}

GameSource quick_games(const Rules& rules, std::uint64_t seed) {
    return [rules, random = Random(seed)]() mutable {
        const auto searcher = [&](Judgement judgement, int depth) {
            return std::tuple(judgement, depth, Random(random.next()));
        };
        std::array searchers{searcher(Judgement::material, 1), searcher(Judgement::material, 2),
                             searcher(Judgement::positional, 1),
                             searcher(Judgement::positional, 2)};
        Game game(rules);
        while (!game.ending()) {
            auto& [judgement, depth, ties] = searchers[random.below(searchers.size())];
            std::vector<Move> moves = game.legal_moves();
            ties.shuffle(moves);
            game.play(search_move(game, moves, depth, judgement));
        }
        return game;
    };
}

}  // namespace moulin
