/* Prints the best move of a position and its value:  best_move DATABASE ["d6 f4 b4"] */

#include <moulin/moulin.h>
#include <stdio.h>

int main(int count, char** arguments) {
    if (count < 2) {
        fputs("usage: best_move DATABASE [MOVES]\n", stderr);
        return 2;
    }
    moulin_database* database = NULL;
    moulin_game* game = NULL;
    moulin_rated_turn best;
    size_t moves = 0;
    char text[MOULIN_TEXT_SIZE];
    moulin_error error;

    const int failed =
        moulin_open(arguments[1], 0, &database, &error) ||
        moulin_game_new(database, NULL, &game, &error) ||
        moulin_game_play_text(game, count > 2 ? arguments[2] : "", &error) ||
        moulin_rate_turns(game, 0, 0, &best, 1, &moves, &error) ||
        (moves > 0 && moulin_turn_text(database, &best.turn, text, sizeof text, &error));

    if (failed) {
        fprintf(stderr, "%s: %s\n", moulin_status_name(error.status), error.message);
    } else if (moves == 0) {
        puts("the game is over");
    } else {
        const char* const outcomes[] = {"loss", "draw", "win"};
        printf("%s %s\n", text, outcomes[best.value.outcome - MOULIN_LOSS]);
    }
    moulin_game_free(game);
    moulin_close(database);
    return failed;
}
