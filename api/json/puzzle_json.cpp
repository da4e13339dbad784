#include "api/json/puzzle_json.hpp"

#include "api/json/json_parts.hpp"
#include "game/words.hpp"

namespace moulin::api {

Json puzzle_json(const Rules& rules, const Puzzle& puzzle) {
    Json object{{"position", to_string(rules.board, puzzle.position)},
                {"distance", or_null(puzzle.evaluation.distance)},
                {"distance_to", to_string(rules.metric)},
                {"move", to_string(rules.board, puzzle.solution.front())},
                {"line", to_json(rules.board, puzzle.solution)},
                {"to_move", to_string(puzzle.position.to_move)},
                {"value", to_string(puzzle.evaluation.outcome)},
                {"ends_with", or_null(last_ply_of(rules, puzzle))},
                {"task", describe_task(rules, puzzle)},
                {"source", to_string(puzzle.source)},
                {"record", nullptr}};
    add_forced(object, puzzle.forced);
    if (const std::optional<RecordedPly>& ply = puzzle.recorded) {
        object["record"] = {
            {"file", text_or_null(ply->file)}, {"game", ply->game},
            {"white", or_null(ply->white)},    {"black", or_null(ply->black)},
            {"number", ply->number},           {"played", to_json(rules.board, ply->played)},
            {"variation", ply->in_variation}};
    }
    return object;
}

Json puzzles_json(const Rules& rules, const std::vector<Puzzle>& puzzles) {
    Json list = Json::array();
    for (const Puzzle& puzzle : puzzles) list.push_back(puzzle_json(rules, puzzle));
    return list;
}

}  // namespace moulin::api
