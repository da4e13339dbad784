// Rates every move of a position, best first:  best_moves DATABASE ["d6 f4 b4"]

#include <iostream>
#include <moulin/moulin.hpp>

int main(int count, char** arguments) {
    if (count < 2) {
        std::cerr << "usage: best_moves DATABASE [MOVES]\n";
        return 2;
    }
    try {
        const moulin::Database database(arguments[1]);
        moulin::Game game(database.rules());
        if (count > 2) moulin::play_moves(game, arguments[2]);
        for (const moulin::RatedMove& rated : rate_moves(database, game)) {
            std::cout << to_string(game.rules().board, rated.move) << ' '
                      << to_string(rated.evaluation.outcome) << '\n';
        }
    } catch (const moulin::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
