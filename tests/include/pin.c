/* Pins the C API: this file stops compiling when a number, a layout or a signature changes.
 * Add to it, and never change what is here. */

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

PIN(sizeof(moulin_error) == 1028 && sizeof(moulin_position) == 24 && sizeof(moulin_move) == 12);
PIN(sizeof(moulin_value) == 8 && sizeof(moulin_rated_move) == 32);
PIN_FIELD(moulin_error, status, 0, 4);
PIN_FIELD(moulin_error, message, 4, 1024);
PIN_FIELD(moulin_position, mover, 0, 4);
PIN_FIELD(moulin_position, opponent, 4, 4);
PIN_FIELD(moulin_position, hand_mover, 8, 4);
PIN_FIELD(moulin_position, hand_opponent, 12, 4);
PIN_FIELD(moulin_position, to_move, 16, 4);
PIN_FIELD(moulin_position, quiet_plies, 20, 4);
PIN_FIELD(moulin_move, from, 0, 4);
PIN_FIELD(moulin_move, to, 4, 4);
PIN_FIELD(moulin_move, victim, 8, 4);
PIN_FIELD(moulin_value, outcome, 0, 4);
PIN_FIELD(moulin_value, distance, 4, 4);
PIN_FIELD(moulin_rated_move, move, 0, 12);
PIN_FIELD(moulin_rated_move, value, 12, 8);
PIN_FIELD(moulin_rated_move, reasons, 20, 4);
PIN_FIELD(moulin_rated_move, traps, 24, 8);

PIN(sizeof(moulin_ending) == 8 && sizeof(moulin_pending) == 40);
PIN_FIELD(moulin_ending, cause, 0, 4);
PIN_FIELD(moulin_ending, winner, 4, 4);
PIN_FIELD(moulin_pending, victims, 0, 4);
PIN_FIELD(moulin_pending, move, 4, 12);
PIN_FIELD(moulin_pending, standing, 16, 24);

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
PIN_CALL(const char*, moulin_rules_json, Database);
PIN_CALL(void, moulin_close, moulin_database*);
PIN_CALL(void, moulin_game_free, moulin_game*);
PIN_STATUS_CALL(moulin_open, const char*, size_t, moulin_database**);
PIN_STATUS_CALL(moulin_parse_position, Database, const char*, moulin_position*);
PIN_STATUS_CALL(moulin_position_text, Database, const moulin_position*, char*, size_t);
PIN_STATUS_CALL(moulin_move_text, Database, const moulin_move*, char*, size_t);
PIN_STATUS_CALL(moulin_probe, Database, const moulin_position*, moulin_value*);
PIN_STATUS_CALL(moulin_probe_batch, Database, const moulin_position*, size_t, moulin_value*);
PIN_STATUS_CALL(moulin_game_new, Database, const moulin_position*, moulin_game**);
PIN_STATUS_CALL(moulin_game_play, moulin_game*, const moulin_move*);
PIN_STATUS_CALL(moulin_game_play_text, moulin_game*, const char*);
PIN_STATUS_CALL(moulin_game_undo, moulin_game*);
PIN_STATUS_CALL(moulin_game_position, Game, moulin_position*);
PIN_STATUS_CALL(moulin_game_probe, Game, moulin_value*);
PIN_STATUS_CALL(moulin_rate_moves, Game, uint32_t, uint64_t, moulin_rated_move*, size_t, size_t*);
PIN_STATUS_CALL(moulin_best_line, Game, moulin_move*, size_t, size_t*);
PIN_STATUS_CALL(moulin_open_source, const moulin_source*, size_t, moulin_database**);
PIN_STATUS_CALL(moulin_game_from_text, Database, const char*, moulin_game**);
PIN_STATUS_CALL(moulin_game_step, moulin_game*, const moulin_move*);
PIN_STATUS_CALL(moulin_game_pending, Game, moulin_pending*);
PIN_STATUS_CALL(moulin_game_ending, Game, moulin_ending*);
PIN_STATUS_CALL(moulin_choose_move, Game, int32_t, uint64_t, moulin_move*);
PIN_STATUS_CALL(moulin_legal_moves, Game, moulin_move*, size_t, size_t*);

PIN(MOULIN_INEXPRESSIBLE == 103 && MOULIN_MAX_VICTIMS == 13);
PIN(sizeof(moulin_turn) == 64 && sizeof(moulin_rated_turn) == 88 && sizeof(moulin_ban) == 8);
PIN(sizeof(moulin_state) == 40 && sizeof(moulin_pending_turn) == 112);
PIN_FIELD(moulin_turn, from, 0, 4);
PIN_FIELD(moulin_turn, to, 4, 4);
PIN_FIELD(moulin_turn, victim_count, 8, 4);
PIN_FIELD(moulin_turn, victims, 12, 52);
PIN_FIELD(moulin_rated_turn, turn, 0, 64);
PIN_FIELD(moulin_rated_turn, value, 64, 8);
PIN_FIELD(moulin_rated_turn, traps, 72, 8);
PIN_FIELD(moulin_rated_turn, reasons, 80, 4);
PIN_FIELD(moulin_rated_turn, reserved, 84, 4);
PIN_FIELD(moulin_ban, from, 0, 4);
PIN_FIELD(moulin_ban, to, 4, 4);
PIN_FIELD(moulin_state, position, 0, 24);
PIN_FIELD(moulin_state, mover_ban, 24, 8);
PIN_FIELD(moulin_state, opponent_ban, 32, 8);
PIN_FIELD(moulin_pending_turn, victims, 0, 4);
PIN_FIELD(moulin_pending_turn, owed, 4, 4);
PIN_FIELD(moulin_pending_turn, turn, 8, 64);
PIN_FIELD(moulin_pending_turn, standing, 72, 40);

PIN_STATUS_CALL(moulin_rule_text, Database, const char*, char*, size_t);
PIN_STATUS_CALL(moulin_parse_state, Database, const char*, moulin_state*);
PIN_STATUS_CALL(moulin_state_text, Database, const moulin_state*, char*, size_t);
PIN_STATUS_CALL(moulin_turn_text, Database, const moulin_turn*, char*, size_t);
PIN_STATUS_CALL(moulin_probe_states, Database, const moulin_state*, size_t, moulin_value*);
PIN_STATUS_CALL(moulin_game_from_state, Database, const moulin_state*, moulin_game**);
PIN_STATUS_CALL(moulin_game_state, Game, moulin_state*);
PIN_STATUS_CALL(moulin_game_play_turn, moulin_game*, const moulin_turn*);
PIN_STATUS_CALL(moulin_game_step_turn, moulin_game*, const moulin_turn*);
PIN_STATUS_CALL(moulin_game_pending_turn, Game, moulin_pending_turn*);
PIN_STATUS_CALL(moulin_choose_turn, Game, int32_t, uint64_t, moulin_turn*);
PIN_STATUS_CALL(moulin_legal_turns, Game, moulin_turn*, size_t, size_t*);
PIN_STATUS_CALL(moulin_rate_turns, Game, uint32_t, uint64_t, moulin_rated_turn*, size_t, size_t*);
PIN_STATUS_CALL(moulin_best_turns, Game, moulin_turn*, size_t, size_t*);
