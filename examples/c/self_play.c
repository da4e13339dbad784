/* Holds a database in memory, as an app holds its assets, and plays one level against another:
 *   self_play WHITE_LEVEL BLACK_LEVEL FILE...
 * The levels are 0 (beginner) to 4 (perfect), and the files are those of a database's folder. */

#include <moulin/moulin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A list of these ends with one that has no name. */
typedef struct asset {
    const char* name;
    char* bytes;
    size_t size;
} asset;

static const asset* find_asset(const asset* assets, const char* file) {
    for (; assets->name != NULL; ++assets) {
        if (strcmp(assets->name, file) == 0) return assets;
    }
    return NULL;
}

static int64_t asset_size(void* context, const char* file) {
    const asset* found = find_asset(context, file);
    return found != NULL ? (int64_t)found->size : MOULIN_SOURCE_ABSENT;
}

static int64_t read_asset(void* context, const char* file, uint64_t offset, void* bytes,
                          size_t count) {
    const asset* found = find_asset(context, file);
    if (found == NULL) return MOULIN_SOURCE_FAILED;
    if (offset >= found->size) return 0;
    if (count > found->size - offset) count = (size_t)(found->size - offset);
    memcpy(bytes, found->bytes + offset, count);
    return (int64_t)count;
}

static void free_assets(void* context) {
    for (asset* each = context; each->name != NULL; ++each) free(each->bytes);
    free(context);
}

static int load_asset(const char* path, asset* into) {
    into->name = path;
    for (const char* at = path; *at != '\0'; ++at) {
        if (*at == '/' || *at == '\\') into->name = at + 1;
    }
    FILE* file = fopen(path, "rb");
    if (file == NULL) return 0;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size >= 0 && fseek(file, 0, SEEK_SET) == 0) into->bytes = malloc((size_t)size + 1);
    if (into->bytes != NULL) into->size = fread(into->bytes, 1, (size_t)size, file);
    fclose(file);
    return into->bytes != NULL && into->size == (size_t)size;
}

static int play(const moulin_database* database, moulin_game* game, char** levels,
                moulin_error* error) {
    for (uint64_t ply = 0;; ++ply) {
        moulin_ending ending;
        if (moulin_game_ending(game, &ending, error)) return 1;
        if (ending.cause != MOULIN_NOT_ENDED) {
            const char* const results[] = {"draw", "White wins", "Black wins"};
            puts(results[ending.winner - MOULIN_NONE]);
            return 0;
        }
        moulin_turn turn;
        char text[MOULIN_TEXT_SIZE];
        if (moulin_choose_turn(game, levels[ply % 2][0] - '0', ply, &turn, error) ||
            moulin_turn_text(database, &turn, text, sizeof text, error) ||
            moulin_game_play_turn(game, &turn, error)) {
            return 1;
        }
        puts(text);
    }
}

int main(int count, char** arguments) {
    if (count < 4 || strlen(arguments[1]) != 1 || strlen(arguments[2]) != 1) {
        fputs("usage: self_play WHITE_LEVEL BLACK_LEVEL FILE...\n", stderr);
        return 2;
    }
    asset* assets = calloc((size_t)count, sizeof *assets);
    if (assets == NULL) return 1;
    for (int i = 3; i < count; ++i) {
        if (!load_asset(arguments[i], &assets[i - 3])) {
            perror(arguments[i]);
            free_assets(assets);
            return 1;
        }
    }

    const moulin_source source = {assets, "memory", asset_size, read_asset, free_assets};
    moulin_database* database = NULL;
    moulin_game* game = NULL;
    moulin_error error;
    const int failed = moulin_open_source(&source, 0, &database, &error) ||
                       moulin_game_new(database, NULL, &game, &error) ||
                       play(database, game, arguments + 1, &error);
    if (failed) fprintf(stderr, "%s: %s\n", moulin_status_name(error.status), error.message);
    moulin_game_free(game);
    moulin_close(database);
    return failed;
}
