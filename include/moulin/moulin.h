/* The C API of the lookup library: perfect play from a database that `moulin solve` has made.
 *
 * A call that can fail returns a status and, unless `error` is NULL, describes the failure there.
 * It never prints or exits.
 *
 * A field named `reserved` is room for later versions. The library writes it as 0 and does not read
 * it yet; leave it 0 in what you pass. */
#ifndef MOULIN_MOULIN_H
#define MOULIN_MOULIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum moulin_status {
    MOULIN_OK = 0,
    MOULIN_NO_DATABASE = 1,  /* The folder holds no database. */
    MOULIN_NOT_SOLVED = 2,   /* The position's sector has no file yet. */
    MOULIN_DAMAGED = 3,      /* A file fails a check, or belongs elsewhere. */
    MOULIN_WRONG_RULES = 4,  /* The database was made for other rules. */
    MOULIN_NEWER_FORMAT = 5, /* A later version of moulin wrote it. */
    MOULIN_NO_DISTANCES = 6, /* The call needs distances, and the database holds values only. */
    MOULIN_IO = 7,           /* The system refused to read. */
    MOULIN_BUSY = 8,         /* Another process is writing to the folder. */
    MOULIN_BAD_INPUT = 100,  /* A bad position, move or argument. */
    MOULIN_NO_MEMORY = 101,
    MOULIN_INTERNAL = 102 /* A bug in moulin. */
} moulin_status;

enum {
    MOULIN_NONE = -1,        /* No point, or no number. */
    MOULIN_MAX_VICTIMS = 13, /* The most that a turn can take: of 15 stones, all but two. */
    MOULIN_TEXT_SIZE = 128,  /* Enough for the text of any state or turn. */
    MOULIN_MESSAGE_SIZE = 1024
};
enum { MOULIN_WHITE = 0, MOULIN_BLACK = 1 };
enum { MOULIN_LOSS = -1, MOULIN_DRAW = 0, MOULIN_WIN = 1 };

/* The bits of moulin_rated_turn.reasons. */
enum {
    MOULIN_CLOSES_MILL = 1 << 0,
    MOULIN_BLOCKS_MILL = 1 << 1,
    MOULIN_OPENS_MILL = 1 << 2,
    MOULIN_THREATENS_MILL = 1 << 3,
    MOULIN_DOUBLE_MILL = 1 << 4,
    MOULIN_DOUBLE_THREAT = 1 << 5,
    MOULIN_SHUTS_IN = 1 << 6,
    MOULIN_ONLY_MOVE = 1 << 7
};

/* The flags of moulin_rate_turns, which order the turns that are equally good. */
enum {
    MOULIN_RATE_TRAPS = 1 << 0,  /* By the chance that the opponent goes wrong. */
    MOULIN_RATE_SHUFFLE = 1 << 1 /* Those that are still equal, by the seed. */
};

/* What the winner gets at the end of a forced gain. */
enum {
    MOULIN_GAIN_STONE = 0,
    MOULIN_GAIN_GAME = 1,
    MOULIN_GAIN_STONE_OR_GAME = 2 /* Whichever the loser chooses. */
};

/* The horizon is the number of plies within which every forced gain is found. */
enum { MOULIN_DEFAULT_HORIZON = 7, MOULIN_MAX_HORIZON = 25 };

/* How a game has ended. */
enum {
    MOULIN_NOT_ENDED = 0,
    MOULIN_ENDED_TWO_STONES = 1,
    MOULIN_ENDED_MILL = 2, /* In the games that the first mill wins. */
    MOULIN_ENDED_BLOCKED = 3,
    MOULIN_ENDED_FULL_BOARD = 4,
    MOULIN_ENDED_MOVE_LIMIT = 5,
    MOULIN_ENDED_REPETITION = 6
};

/* The levels of moulin_choose_turn. The first three look nothing up; the others need distances,
 * and search where the database lacks the position. */
enum {
    MOULIN_LEVEL_BEGINNER = 0, /* Closes a mill when it can, and sees no threat. */
    MOULIN_LEVEL_EASY = 1,     /* Searches two plies. */
    MOULIN_LEVEL_MEDIUM = 2,   /* Searches four plies. */
    MOULIN_LEVEL_HARD = 3,     /* Plays from the database, but one move in six as medium does. */
    MOULIN_LEVEL_PERFECT = 4   /* Makes no mistake in a solved sector, and sets traps. */
};

/* What the callbacks of a moulin_source return instead of a number of bytes. */
enum { MOULIN_SOURCE_FAILED = -1, MOULIN_SOURCE_ABSENT = -2 };

typedef struct moulin_error {
    moulin_status status;
    char message[MOULIN_MESSAGE_SIZE]; /* For people; cut short if it is longer. */
} moulin_error;

/* Points are numbered from 0 in reading order, and bit i of a set stands for point i. */
typedef struct moulin_position {
    uint32_t mover; /* The stones of the side to move. */
    uint32_t opponent;
    int32_t hand_mover;
    int32_t hand_opponent;
    int32_t to_move;     /* MOULIN_WHITE or MOULIN_BLACK; no value depends on it. */
    int32_t quiet_plies; /* Since the last capture or placement. */
} moulin_position;

/* Under `--shuttle banned`, the move that a side may not play on its next turn. */
typedef struct moulin_ban {
    int32_t from; /* MOULIN_NONE in both fields if there is no ban. */
    int32_t to;
} moulin_ban;

/* A position with its bans. A ban is bad input unless its side could close a mill by that move. */
typedef struct moulin_state {
    moulin_position position;
    moulin_ban mover_ban;
    moulin_ban opponent_ban;
    uint32_t reserved[6];
} moulin_state;

/* One side's whole turn: a placement or a move, and the stones that it takes. */
typedef struct moulin_turn {
    int32_t from; /* MOULIN_NONE for a placement. */
    int32_t to;
    int32_t victim_count; /* More than 1 only under `--captures each-mill`. */
    /* In an order in which they may be taken. The rest are written as MOULIN_NONE, and not read. */
    int32_t victims[MOULIN_MAX_VICTIMS];
    /* 1 if moulin_choose_turn has proved that no turn has a better outcome. Every other call writes
     * 0, and none reads it. */
    int32_t exact;
    uint32_t reserved[3];
} moulin_turn;

/* A win or a loss that the move limit or repetition turns into a draw. */
typedef struct moulin_spoilt {
    /* MOULIN_ENDED_MOVE_LIMIT or MOULIN_ENDED_REPETITION. All fields are 0 if nothing is spoilt. */
    int32_t cause;
    int32_t outcome;  /* What the result would have been, */
    int32_t distance; /* and in how many plies, or MOULIN_NONE. */
    /* 1, or 0 if the search for repetitions reached its limit: `outcome` may then still hold. */
    int32_t proved;
} moulin_spoilt;

/* The result of perfect play for the side to move, with the rules of drawing applied. */
typedef struct moulin_value {
    int32_t outcome;  /* MOULIN_WIN, MOULIN_DRAW or MOULIN_LOSS. */
    int32_t distance; /* In plies, as the database counts them, or MOULIN_NONE. */
    moulin_spoilt spoilt;
    uint32_t reserved[2];
} moulin_value;

typedef struct moulin_rated_turn {
    moulin_turn turn;
    moulin_value value; /* For the side that plays the turn, counting the turn itself. */
    double traps; /* The chance that the opponent goes wrong soon; negative if not worked out. */
    uint32_t reasons;
    /* The plies until the winner takes a stone or ends the game by force, counting this turn.
     * MOULIN_NONE for a draw, for a turn that has a distance, and beyond the horizon. */
    int32_t forced;
    int32_t gain;      /* One of MOULIN_GAIN_..., or MOULIN_NONE if `forced` is. */
    int32_t cut_short; /* 1 if a budget of blocks has left out `forced` or `traps`, else 0. */
    uint32_t reserved[6];
} moulin_rated_turn;

typedef struct moulin_ending {
    int32_t cause;  /* MOULIN_NOT_ENDED, or one of MOULIN_ENDED_... */
    int32_t winner; /* MOULIN_WHITE, MOULIN_BLACK, or MOULIN_NONE. */
    uint32_t reserved[2];
} moulin_ending;

/* A capture is pending between the move that closes a mill and the choice of its last victim. */
typedef struct moulin_pending_turn {
    uint32_t victims; /* The stones that may be taken next; 0 if no capture is pending. */
    int32_t owed;     /* How many captures are still to be made. */
    /* The turn so far, with the stones that it has taken; `to` is MOULIN_NONE if there is none. */
    moulin_turn turn;
    /* The board to show: the turn so far is made, and its side is still the mover. */
    moulin_state standing;
    uint32_t reserved[2];
} moulin_pending_turn;

/* The files of a database that lies elsewhere than in a folder: in assets, an archive or memory.
 *
 * `file` is a bare name, such as "manifest.json" or "3-3-0-0.mdb". The callbacks run in the threads
 * that call the library, so at once if those do. Every byte is checked before it is used. */
typedef struct moulin_source {
    void* context;    /* Passed to each callback. */
    const char* name; /* Names the database in messages; may be NULL. */
    /* The file's size in bytes, MOULIN_SOURCE_ABSENT if there is none, or MOULIN_SOURCE_FAILED. */
    int64_t (*size)(void* context, const char* file);
    /* Copies up to `count` bytes from `offset`, and returns how many, or MOULIN_SOURCE_FAILED.
     * It is called again for the rest, and 0 means that the file ends there. */
    int64_t (*read)(void* context, const char* file, uint64_t offset, void* bytes, size_t count);
    /* Called once, after the last of the other calls; may be NULL. */
    void (*release)(void* context);
} moulin_source;

/* The library's version, as in "MAJOR.MINOR.PATCH". */
const char* moulin_version(void);

/* The status's name, such as "not_solved". Never NULL. */
const char* moulin_status_name(moulin_status status);

/* ---- Databases. Any number of threads may use one handle at once, until it is closed. ---- */

typedef struct moulin_database moulin_database;

/* `cache_bytes` bounds the decoded blocks that are kept; 0 means the default, 32 MiB.
 * On failure `*database` is NULL. On Windows the folder's name is UTF-8. */
moulin_status moulin_open(const char* folder, size_t cache_bytes, moulin_database** database,
                          moulin_error* error);
/* The same through callbacks. `*source` and its name are copied. Its context is released when the
 * handle and all its games are gone, or before this call returns if it fails. */
moulin_status moulin_open_source(const moulin_source* source, size_t cache_bytes,
                                 moulin_database** database, moulin_error* error);
/* Does nothing to NULL. The database's games stay usable. */
void moulin_close(moulin_database* database);

/* The database's rules as the JSON of a board file, valid until it is closed. NULL for NULL. */
const char* moulin_rules_json(const moulin_database* database);

/* Reads `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]` with any bans after it, as in
 * "ban:d6-d5", or a FEN that owes no capture. */
moulin_status moulin_parse_state(const moulin_database* database, const char* text,
                                 moulin_state* state, moulin_error* error);

/* The one state that stands for all the symmetric images of this one, with White to move. It has
 * the same value. The two pointers may be equal. */
moulin_status moulin_canonical_state(const moulin_database* database, const moulin_state* state,
                                     moulin_state* canonical, moulin_error* error);

/* The next three write a string of at most `size` bytes, its end included, or fail with
 * MOULIN_BAD_INPUT. */

moulin_status moulin_state_text(const moulin_database* database, const moulin_state* state,
                                char* text, size_t size, moulin_error* error);
moulin_status moulin_turn_text(const moulin_database* database, const moulin_turn* turn, char* text,
                               size_t size, moulin_error* error);
/* One rule as its option spells it, also if it has its default. `key` is that of a board file:
 * "stones" may give "9" or "9:7", "shuttle" "banned", and "endgame_limit" "20" or "none". */
moulin_status moulin_rule_text(const moulin_database* database, const char* key, char* text,
                               size_t size, moulin_error* error);

/* Looks up the values of `count` states, and searches nothing. Many at once are much faster, since
 * each block is read once. One bad state fails the call, and then no value is written. */
moulin_status moulin_probe_states(const moulin_database* database, const moulin_state* states,
                                  size_t count, moulin_value* values, moulin_error* error);

/* ---- Games: a state with its history. Threads may share one while none changes it. ---- */

typedef struct moulin_game moulin_game;

/* The next three begin a game. On failure `*game` is NULL. */

/* At the start position. `reserved` must be NULL. */
moulin_status moulin_game_new(const moulin_database* database, const void* reserved,
                              moulin_game** game, moulin_error* error);
/* At that state, or at the start position if it is NULL. */
moulin_status moulin_game_from_state(const moulin_database* database, const moulin_state* start,
                                     moulin_game** game, moulin_error* error);
/* At the text of a state or a FEN, which may owe a capture. Such a text does not say which move
 * closed the mill, so the pending turn is then one that could have. */
moulin_status moulin_game_from_text(const moulin_database* database, const char* position,
                                    moulin_game** game, moulin_error* error);
/* Does nothing to NULL. */
void moulin_game_free(moulin_game* game);

/* Limits the searches of moulin_rate_turns, moulin_best_turns and moulin_choose_turn in this game.
 *
 * `horizon` is from 0, for no search, to MOULIN_MAX_HORIZON. `blocks` is the budget: how many of
 * the database's blocks a search may read. A new game has MOULIN_DEFAULT_HORIZON and MOULIN_NONE,
 * which sets a budget, of 2,000 blocks, only after `moulin repack --smallest`. */
moulin_status moulin_game_set_search(moulin_game* game, int32_t horizon, int64_t blocks,
                                     moulin_error* error);

/* Plays a turn that has all its victims. */
moulin_status moulin_game_play_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error);
/* Plays whole turns such as "d6 f4 b4": all of them, or none if one is bad. */
moulin_status moulin_game_play_text(moulin_game* game, const char* moves, moulin_error* error);
/* Plays a turn that may lack any of its victims, and is then pending. To go on, add a victim to the
 * turn that moulin_game_pending_turn gives, and step again. Until then, every list of turns holds
 * only those that complete it. */
moulin_status moulin_game_step_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error);
/* Takes back the pending turn, or else the last one. It is bad input if none has been played. */
moulin_status moulin_game_undo(moulin_game* game, moulin_error* error);

/* The next three look nothing up. */

/* The state after the last whole turn. */
moulin_status moulin_game_state(const moulin_game* game, moulin_state* state, moulin_error* error);
moulin_status moulin_game_pending_turn(const moulin_game* game, moulin_pending_turn* pending,
                                       moulin_error* error);
moulin_status moulin_game_ending(const moulin_game* game, moulin_ending* ending,
                                 moulin_error* error);

/* The value of the game as it stands. Unlike moulin_probe_states, it counts repetition too. */
moulin_status moulin_game_probe(const moulin_game* game, moulin_value* value, moulin_error* error);

/* A whole turn as that level plays it; the same game, level and seed give the same turn. It
 * completes the pending turn, if there is one. It is bad input if the game is over. */
moulin_status moulin_choose_turn(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_turn* turn, moulin_error* error);

/* The next three write as many turns as fit in `capacity`, and set `*count` to how many there are,
 * which is 0 once the game is over. `turns` may be NULL if `capacity` is 0. */

/* Every legal turn, in a fixed order; orders that take the same stones are one turn. It looks
 * nothing up. */
moulin_status moulin_legal_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                 size_t* count, moulin_error* error);

/* Every legal turn, best first, so room for one is enough to play perfectly. The first one's forced
 * gain is also that of the position. */
moulin_status moulin_rate_turns(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_turn* turns, size_t capacity, size_t* count,
                                moulin_error* error);

/* Best play by both sides: to the end of a won game, up to 1000 plies, or 12 plies of a draw. A
 * budget from moulin_game_set_search may end it sooner. */
moulin_status moulin_best_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                size_t* count, moulin_error* error);

#ifdef __cplusplus
}
#endif

#endif
