#include "api/routes.hpp"

#include "api/routes/analysis_routes.hpp"
#include "api/routes/database_routes.hpp"
#include "api/routes/game_routes.hpp"
#include "api/routes/puzzle_routes.hpp"
#include "api/routes/record_routes.hpp"
#include "api/routes/study_routes.hpp"

namespace moulin::api {

std::vector<Route> routes() {
    return {
        {"/api/databases", {}, list_databases},
        {"/api/position",
         {"db", "position", "moves", "notation", "traps", "line", "seed", "horizon", "blocks",
          "merge_symmetric"},
         rate_position},
        {"/api/line", {"db", "position", "moves", "to_gain", "horizon", "blocks"}, follow_move},
        {"/api/batch", {"db", "positions"}, evaluate_batch},
        {"/api/game", {"db", "position", "moves", "forfeit", "partial", "ahead"}, describe_game},
        {"/api/setup",
         {"db", "position", "moves", "white", "black", "to_move", "white_in_hand", "black_in_hand",
          "quiet_plies", "bans", "captures_owed"},
         describe_setup},
        {"/api/move",
         {"db", "position", "moves", "level", "seed", "horizon", "blocks"},
         choose_move},
        {"/api/review", {"db", "position", "moves", "notation", "horizon", "blocks"}, review_game},
        {"/api/read", {"db", "notation", "codes"}, read_games, true},
        {"/api/record", {"db", "game"}, write_record},
        {"/api/puzzle", {"db", "plies", "seed", "except", "blocks"}, find_puzzle},
        {"/api/puzzle_lengths", {"db", "blocks"}, list_puzzle_lengths},
        {"/api/puzzles",
         {"db", "notation", "plies", "count", "missed"},
         list_recorded_puzzles,
         true},
        {"/api/summary", {"db", "notation", "top", "mistakes"}, summarize_games, true},
        {"/api/openings",
         {"db", "position", "moves", "notation", "plies", "sound", "repertoire"},
         list_openings},
        {"/api/zugzwangs", {"db", "sector", "list"}, list_zugzwangs},
        {"/api/stats", {"db", "partial"}, list_statistics},
    };
}

}  // namespace moulin::api
