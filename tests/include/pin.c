/* Pins the C API: this file stops compiling when a number, a layout or a signature changes.
 * Such a change breaks users' programs. Make it only where users gain, with the upgrade step in
 * CHANGELOG.md and a new major version, which is the soname. A new field takes a reserved place. */

#include <moulin/moulin.h>

#define PIN(condition) _Static_assert(condition, #condition)
#define PIN_FIELD(type, field, offset, size) \
    PIN(offsetof(type, field) == (offset) && sizeof(((type*)0)->field) == (size))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `result` is a type. */
#define PIN_CALL(result, name, ...) PIN(_Generic(name, result(*)(__VA_ARGS__) : 1, default : 0))

PIN(MOULIN_OK == 0 && MOULIN_NO_DATABASE == 1 && MOULIN_NOT_SOLVED == 2 && MOULIN_DAMAGED == 3);
PIN(MOULIN_WRONG_RULES == 4 && MOULIN_NEWER_FORMAT == 5 && MOULIN_NO_DISTANCES == 6);
PIN(MOULIN_IO == 7 && MOULIN_BUSY == 8);
PIN(MOULIN_BAD_INPUT == 100 && MOULIN_NO_MEMORY == 101 && MOULIN_INTERNAL == 102);
PIN(MOULIN_NONE == -1 && MOULIN_TEXT_SIZE == 128 && MOULIN_MESSAGE_SIZE == 1024);
PIN(MOULIN_MAX_VICTIMS == 13 && MOULIN_DEFAULT_HORIZON == 7 && MOULIN_MAX_HORIZON == 25);
PIN(MOULIN_GAIN_STONE == 0 && MOULIN_GAIN_GAME == 1 && MOULIN_GAIN_STONE_OR_GAME == 2);
PIN(MOULIN_WHITE == 0 && MOULIN_BLACK == 1);
PIN(MOULIN_LOSS == -1 && MOULIN_DRAW == 0 && MOULIN_WIN == 1);
PIN(MOULIN_CLOSES_MILL == 1 && MOULIN_BLOCKS_MILL == 2 && MOULIN_OPENS_MILL == 4);
PIN(MOULIN_THREATENS_MILL == 8 && MOULIN_DOUBLE_MILL == 16 && MOULIN_DOUBLE_THREAT == 32);
PIN(MOULIN_SHUTS_IN == 64 && MOULIN_ONLY_MOVE == 128);
PIN(MOULIN_RATE_TRAPS == 1 && MOULIN_RATE_SHUFFLE == 2);
PIN(MOULIN_NOT_ENDED == 0 && MOULIN_ENDED_TWO_STONES == 1 && MOULIN_ENDED_MILL == 2);
PIN(MOULIN_ENDED_BLOCKED == 3 && MOULIN_ENDED_FULL_BOARD == 4);
PIN(MOULIN_ENDED_MOVE_LIMIT == 5 && MOULIN_ENDED_REPETITION == 6);
PIN(MOULIN_LEVEL_BEGINNER == 0 && MOULIN_LEVEL_EASY == 1 && MOULIN_LEVEL_MEDIUM == 2);
PIN(MOULIN_LEVEL_HARD == 3 && MOULIN_LEVEL_PERFECT == 4);
PIN(MOULIN_SOURCE_FAILED == -1 && MOULIN_SOURCE_ABSENT == -2);

PIN(sizeof(moulin_error) == 1028);
PIN_FIELD(moulin_error, status, 0, 4);
PIN_FIELD(moulin_error, message, 4, 1024);

PIN(sizeof(moulin_position) == 24);
PIN_FIELD(moulin_position, mover, 0, 4);
PIN_FIELD(moulin_position, opponent, 4, 4);
PIN_FIELD(moulin_position, hand_mover, 8, 4);
PIN_FIELD(moulin_position, hand_opponent, 12, 4);
PIN_FIELD(moulin_position, to_move, 16, 4);
PIN_FIELD(moulin_position, quiet_plies, 20, 4);

PIN(sizeof(moulin_ban) == 8);
PIN_FIELD(moulin_ban, from, 0, 4);
PIN_FIELD(moulin_ban, to, 4, 4);

PIN(sizeof(moulin_state) == 64);
PIN_FIELD(moulin_state, position, 0, 24);
PIN_FIELD(moulin_state, mover_ban, 24, 8);
PIN_FIELD(moulin_state, opponent_ban, 32, 8);

PIN(sizeof(moulin_turn) == 80);
PIN_FIELD(moulin_turn, from, 0, 4);
PIN_FIELD(moulin_turn, to, 4, 4);
PIN_FIELD(moulin_turn, victim_count, 8, 4);
PIN_FIELD(moulin_turn, victims, 12, 52);
PIN_FIELD(moulin_turn, exact, 64, 4);

PIN(sizeof(moulin_spoilt) == 16);
PIN_FIELD(moulin_spoilt, cause, 0, 4);
PIN_FIELD(moulin_spoilt, outcome, 4, 4);
PIN_FIELD(moulin_spoilt, distance, 8, 4);
PIN_FIELD(moulin_spoilt, proved, 12, 4);

PIN(sizeof(moulin_value) == 32);
PIN_FIELD(moulin_value, outcome, 0, 4);
PIN_FIELD(moulin_value, distance, 4, 4);
PIN_FIELD(moulin_value, spoilt, 8, 16);

PIN(sizeof(moulin_rated_turn) == 160);
PIN_FIELD(moulin_rated_turn, turn, 0, 80);
PIN_FIELD(moulin_rated_turn, value, 80, 32);
PIN_FIELD(moulin_rated_turn, traps, 112, 8);
PIN_FIELD(moulin_rated_turn, reasons, 120, 4);
PIN_FIELD(moulin_rated_turn, forced, 124, 4);
PIN_FIELD(moulin_rated_turn, gain, 128, 4);
PIN_FIELD(moulin_rated_turn, cut_short, 132, 4);

PIN(sizeof(moulin_ending) == 16);
PIN_FIELD(moulin_ending, cause, 0, 4);
PIN_FIELD(moulin_ending, winner, 4, 4);

PIN(sizeof(moulin_pending_turn) == 160);
PIN_FIELD(moulin_pending_turn, victims, 0, 4);
PIN_FIELD(moulin_pending_turn, owed, 4, 4);
PIN_FIELD(moulin_pending_turn, turn, 8, 80);
PIN_FIELD(moulin_pending_turn, standing, 88, 64);

#define PIN_POINTER(field, place) PIN(offsetof(moulin_source, field) == (place) * sizeof(void*))
PIN(sizeof(moulin_source) == 5 * sizeof(void*));
PIN_POINTER(context, 0);
PIN_POINTER(name, 1);
PIN_POINTER(size, 2);
PIN_POINTER(read, 3);
PIN_POINTER(release, 4);
PIN_CALL(int64_t, ((moulin_source*)0)->size, void*, const char*);
PIN_CALL(int64_t, ((moulin_source*)0)->read, void*, const char*, uint64_t, void*, size_t);
PIN_CALL(void, ((moulin_source*)0)->release, void*);

typedef const moulin_database* Database;
typedef const moulin_game* Game;
#define PIN_STATUS_CALL(name, ...) PIN_CALL(moulin_status, name, __VA_ARGS__, moulin_error*)

PIN_CALL(const char*, moulin_version, void);
PIN_CALL(const char*, moulin_status_name, moulin_status);

/* Databases. */
PIN_STATUS_CALL(moulin_open, const char*, size_t, moulin_database**);
PIN_STATUS_CALL(moulin_open_source, const moulin_source*, size_t, moulin_database**);
PIN_CALL(void, moulin_close, moulin_database*);
PIN_CALL(const char*, moulin_rules_json, Database);
PIN_STATUS_CALL(moulin_rule_text, Database, const char*, char*, size_t);
PIN_STATUS_CALL(moulin_parse_state, Database, const char*, moulin_state*);
PIN_STATUS_CALL(moulin_canonical_state, Database, const moulin_state*, moulin_state*);
PIN_STATUS_CALL(moulin_state_text, Database, const moulin_state*, char*, size_t);
PIN_STATUS_CALL(moulin_turn_text, Database, const moulin_turn*, char*, size_t);
PIN_STATUS_CALL(moulin_probe_states, Database, const moulin_state*, size_t, moulin_value*);

/* Playing a game. */
PIN_STATUS_CALL(moulin_game_new, Database, const void*, moulin_game**);
PIN_STATUS_CALL(moulin_game_from_state, Database, const moulin_state*, moulin_game**);
PIN_STATUS_CALL(moulin_game_from_text, Database, const char*, moulin_game**);
PIN_CALL(void, moulin_game_free, moulin_game*);
PIN_STATUS_CALL(moulin_game_play_turn, moulin_game*, const moulin_turn*);
PIN_STATUS_CALL(moulin_game_play_text, moulin_game*, const char*);
PIN_STATUS_CALL(moulin_game_step_turn, moulin_game*, const moulin_turn*);
PIN_STATUS_CALL(moulin_game_undo, moulin_game*);
PIN_STATUS_CALL(moulin_game_state, Game, moulin_state*);
PIN_STATUS_CALL(moulin_game_pending_turn, Game, moulin_pending_turn*);
PIN_STATUS_CALL(moulin_game_ending, Game, moulin_ending*);
PIN_STATUS_CALL(moulin_legal_turns, Game, moulin_turn*, size_t, size_t*);

/* Values and best play. */
PIN_STATUS_CALL(moulin_game_set_search, moulin_game*, int32_t, int64_t);
PIN_STATUS_CALL(moulin_game_probe, Game, moulin_value*);
PIN_STATUS_CALL(moulin_choose_turn, Game, int32_t, uint64_t, moulin_turn*);
PIN_STATUS_CALL(moulin_rate_turns, Game, uint32_t, uint64_t, moulin_rated_turn*, size_t, size_t*);
PIN_STATUS_CALL(moulin_best_turns, Game, moulin_turn*, size_t, size_t*);
