/* The C API of the lookup library: perfect play from a database that `moulin solve` has made.
 *
 * A call that can fail returns a status and, unless `error` is NULL, describes the failure there.
 * It never prints or exits. The numbers and the layouts in this file never change. */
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
    MOULIN_INTERNAL = 102, /* A bug in moulin. */
    /* A moulin_move would need several victims, or a moulin_position a ban. The call has changed
     * nothing; use its counterpart for turns and states, at the end of this file. */
    MOULIN_INEXPRESSIBLE = 103
} moulin_status;

enum {
    MOULIN_NONE = -1,       /* No point, or no distance. */
    MOULIN_TEXT_SIZE = 128, /* Enough for the text of any position or move. */
    MOULIN_MESSAGE_SIZE = 1024
};
enum { MOULIN_WHITE = 0, MOULIN_BLACK = 1 };
enum { MOULIN_LOSS = -1, MOULIN_DRAW = 0, MOULIN_WIN = 1 };

/* The bits of moulin_rated_move.reasons. */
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

/* The flags of moulin_rate_moves, which order the moves of equal value and distance. */
enum {
    MOULIN_RATE_TRAPS = 1 << 0,  /* By the chance that the opponent goes wrong. */
    MOULIN_RATE_SHUFFLE = 1 << 1 /* Those that are still equal, by the seed. */
};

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

/* The levels of moulin_choose_move. The first three look nothing up; the others need distances. */
enum {
    MOULIN_LEVEL_BEGINNER = 0, /* Closes a mill when it can, and sees no threat. */
    MOULIN_LEVEL_EASY = 1,     /* Searches two plies. */
    MOULIN_LEVEL_MEDIUM = 2,   /* Searches four plies. */
    MOULIN_LEVEL_HARD = 3,     /* Plays from the database, but one move in six as medium does. */
    MOULIN_LEVEL_PERFECT = 4   /* Never makes a mistake, and among equal moves sets traps. */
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

/* One side's whole turn, if it takes at most one stone. */
typedef struct moulin_move {
    int32_t from; /* MOULIN_NONE for a placement. */
    int32_t to;
    int32_t victim; /* MOULIN_NONE if nothing is captured. */
} moulin_move;

/* The result of perfect play for the side to move, with the rules of drawing applied. */
typedef struct moulin_value {
    int32_t outcome;  /* MOULIN_WIN, MOULIN_DRAW or MOULIN_LOSS. */
    int32_t distance; /* In plies, as the database counts them, or MOULIN_NONE. */
} moulin_value;

typedef struct moulin_rated_move {
    moulin_move move;
    moulin_value value; /* For the side that plays the move, counting the move itself. */
    uint32_t reasons;
    double traps; /* The chance that the opponent goes wrong soon; negative if not worked out. */
} moulin_rated_move;

typedef struct moulin_ending {
    int32_t cause;  /* MOULIN_NOT_ENDED, or one of MOULIN_ENDED_... */
    int32_t winner; /* MOULIN_WHITE, MOULIN_BLACK, or MOULIN_NONE. */
} moulin_ending;

/* A capture is pending between the move that closes a mill and the choice of its victim. */
typedef struct moulin_pending {
    uint32_t victims; /* The stones that may be taken; 0 if no capture is pending. */
    moulin_move move; /* The move that closed the mill, or MOULIN_NONE in every field. */
    /* The board to show: that move is made, and its side is still the mover. */
    moulin_position standing;
} moulin_pending;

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

/* The library's version, such as "1.0.0". */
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

/* Reads `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]`, or a FEN that owes no capture. */
moulin_status moulin_parse_position(const moulin_database* database, const char* text,
                                    moulin_position* position, moulin_error* error);

/* Both write a string of at most `size` bytes, its end included, or fail with MOULIN_BAD_INPUT. */
moulin_status moulin_position_text(const moulin_database* database, const moulin_position* position,
                                   char* text, size_t size, moulin_error* error);
moulin_status moulin_move_text(const moulin_database* database, const moulin_move* move, char* text,
                               size_t size, moulin_error* error);

moulin_status moulin_probe(const moulin_database* database, const moulin_position* position,
                           moulin_value* value, moulin_error* error);

/* The same for many, much faster: each block is read once. One bad position fails the call, and
 * then no value is written. */
moulin_status moulin_probe_batch(const moulin_database* database, const moulin_position* positions,
                                 size_t count, moulin_value* values, moulin_error* error);

/* ---- Games: a position with its history. Threads may share one while none changes it. ---- */

typedef struct moulin_game moulin_game;

/* `start` may be NULL for the start position. On failure `*game` is NULL. */
moulin_status moulin_game_new(const moulin_database* database, const moulin_position* start,
                              moulin_game** game, moulin_error* error);
/* The same from the text of a position or a FEN, which may owe a capture. Such a text does not say
 * which move closed the mill: the pending move is then one that could have. */
moulin_status moulin_game_from_text(const moulin_database* database, const char* position,
                                    moulin_game** game, moulin_error* error);
/* Does nothing to NULL. */
void moulin_game_free(moulin_game* game);

moulin_status moulin_game_play(moulin_game* game, const moulin_move* move, moulin_error* error);
/* Plays whole turns such as "d6 f4 b4": all of them, or none if one is bad. */
moulin_status moulin_game_play_text(moulin_game* game, const char* moves, moulin_error* error);
/* As moulin_game_play, but a move that closes a mill may lack its victim, and is then pending.
 * Until it is played again with a victim, every list of moves holds only the turns that complete
 * it. */
moulin_status moulin_game_step(moulin_game* game, const moulin_move* move, moulin_error* error);
/* Takes back the pending move, or else the last turn. It is bad input if none has been played. */
moulin_status moulin_game_undo(moulin_game* game, moulin_error* error);
/* The position after the last whole turn. */
moulin_status moulin_game_position(const moulin_game* game, moulin_position* position,
                                   moulin_error* error);

/* Neither of these looks anything up. */
moulin_status moulin_game_pending(const moulin_game* game, moulin_pending* pending,
                                  moulin_error* error);
moulin_status moulin_game_ending(const moulin_game* game, moulin_ending* ending,
                                 moulin_error* error);

/* A whole turn as that level plays it; the same game, level and seed give the same move. It is bad
 * input if the game is over or a capture is pending. */
moulin_status moulin_choose_move(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_move* move, moulin_error* error);

/* As moulin_probe, but repetition counts too. */
moulin_status moulin_game_probe(const moulin_game* game, moulin_value* value, moulin_error* error);

/* The next three write as many moves as fit in `capacity`, and set `*count` to how many there are,
 * which is 0 once the game is over. `moves` may be NULL if `capacity` is 0. */

/* Every legal move, in a fixed order. It looks nothing up. */
moulin_status moulin_legal_moves(const moulin_game* game, moulin_move* moves, size_t capacity,
                                 size_t* count, moulin_error* error);

/* Every legal move, best first, so room for one is enough to play perfectly. */
moulin_status moulin_rate_moves(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_move* moves, size_t capacity, size_t* count,
                                moulin_error* error);

/* Best play by both sides: to the end of a won game, up to 1000 plies, or 12 plies of a draw. */
moulin_status moulin_best_line(const moulin_game* game, moulin_move* moves, size_t capacity,
                               size_t* count, moulin_error* error);

/* ---- Turns and states: the same calls for all rules. ----
 *
 * Under `--captures each-mill` a turn may take several stones, and under `--shuttle banned` a
 * position may have a ban. The calls above then give MOULIN_INEXPRESSIBLE wherever one of those
 * would have to pass through their structures. Both sets work on the same handles. */

enum { MOULIN_MAX_VICTIMS = 13 }; /* Of 15 stones, all but two. */

/* One side's whole turn. Orders that take the same stones are one turn. */
typedef struct moulin_turn {
    int32_t from; /* MOULIN_NONE for a placement. */
    int32_t to;
    int32_t victim_count;
    /* In an order in which they may be taken. The rest are written as MOULIN_NONE, and not read. */
    int32_t victims[MOULIN_MAX_VICTIMS];
} moulin_turn;

typedef struct moulin_rated_turn {
    moulin_turn turn;
    moulin_value value; /* This and the rest are as in moulin_rated_move. */
    double traps;
    uint32_t reasons;
    uint32_t reserved; /* Written as 0. */
} moulin_rated_turn;

/* The way back from a shuttle, which its side may not take on its next turn. */
typedef struct moulin_ban {
    int32_t from; /* MOULIN_NONE in both fields if there is no ban. */
    int32_t to;
} moulin_ban;

/* A position with its bans. */
typedef struct moulin_state {
    moulin_position position;
    moulin_ban mover_ban;
    moulin_ban opponent_ban;
} moulin_state;

typedef struct moulin_pending_turn {
    uint32_t victims; /* The stones that may be taken next; 0 if no capture is pending. */
    int32_t owed;     /* How many captures are still to be made. */
    /* The turn so far, with the stones that it has taken; `to` is MOULIN_NONE if there is none. */
    moulin_turn turn;
    moulin_state standing; /* The board to show, as in moulin_pending. */
} moulin_pending_turn;

/* Writes one rule as its option spells it, also if it has its default. `key` is that of a board
 * file: "stones" may give "9" or "9:7", "shuttle" "banned", and "endgame_limit" "20" or "none". */
moulin_status moulin_rule_text(const moulin_database* database, const char* key, char* text,
                               size_t size, moulin_error* error);

/* As moulin_parse_position, moulin_position_text and moulin_move_text. The text of a state ends
 * with its bans, as in "ban:d6-d5". */
moulin_status moulin_parse_state(const moulin_database* database, const char* text,
                                 moulin_state* state, moulin_error* error);
moulin_status moulin_state_text(const moulin_database* database, const moulin_state* state,
                                char* text, size_t size, moulin_error* error);
moulin_status moulin_turn_text(const moulin_database* database, const moulin_turn* turn, char* text,
                               size_t size, moulin_error* error);

/* As moulin_probe_batch. A ban is bad input unless its side could close a mill by that move. */
moulin_status moulin_probe_states(const moulin_database* database, const moulin_state* states,
                                  size_t count, moulin_value* values, moulin_error* error);

/* As moulin_game_new and moulin_game_position. */
moulin_status moulin_game_from_state(const moulin_database* database, const moulin_state* start,
                                     moulin_game** game, moulin_error* error);
moulin_status moulin_game_state(const moulin_game* game, moulin_state* state, moulin_error* error);

/* As moulin_game_play. */
moulin_status moulin_game_play_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error);
/* As moulin_game_step: a turn that lacks any of its victims is pending. To go on, add a victim to
 * the turn that moulin_game_pending_turn gives, and step again. In a game from a text that owes a
 * capture, that turn and any victims that it has already are ones that could have been. */
moulin_status moulin_game_step_turn(moulin_game* game, const moulin_turn* turn,
                                    moulin_error* error);
moulin_status moulin_game_pending_turn(const moulin_game* game, moulin_pending_turn* pending,
                                       moulin_error* error);

/* As moulin_choose_move, moulin_legal_moves, moulin_rate_moves and moulin_best_line. */
moulin_status moulin_choose_turn(const moulin_game* game, int32_t level, uint64_t seed,
                                 moulin_turn* turn, moulin_error* error);
moulin_status moulin_legal_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                 size_t* count, moulin_error* error);
moulin_status moulin_rate_turns(const moulin_game* game, uint32_t flags, uint64_t seed,
                                moulin_rated_turn* turns, size_t capacity, size_t* count,
                                moulin_error* error);
moulin_status moulin_best_turns(const moulin_game* game, moulin_turn* turns, size_t capacity,
                                size_t* count, moulin_error* error);

#ifdef __cplusplus
}
#endif

#endif
