#include "api/json/study_json.hpp"

#include "api/json/database_json.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

/// Serialises the object with a last member `positions`, a list that is left open.
std::string with_open_list(const Json& head) {
    const std::string text = head.dump();
    return text.substr(0, text.size() - 1) + R"(,"positions":[)";
}

void add_opening(Json& object, const Board& board, const Opening& opening) {
    object["position"] = to_string(board, opening.position);
    add_value(object, opening.evaluation);
    object["replies"] = opening.replies;
    object["losing_replies"] = opening.losing_replies;
    object["choice"] = to_json(board, opening.choice);
}

}  // namespace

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
    return array_of(puzzles, [&](const Puzzle& puzzle) { return puzzle_json(rules, puzzle); });
}

std::string whole_text(const std::function<void(const TextSink&)>& writer) {
    std::string text;
    writer([&](std::string_view piece) { text += piece; });
    return text;
}

void write_openings_json(const OpeningTree& tree, std::span<const Opening> listed,
                         const TextSink& write) {
    const Board& board = tree.rules().board;
    Json head = provenance(tree.rules());
    add_opening(head, board, tree.root());
    head["distance_to"] = to_string(tree.rules().metric);
    head["counts"] = Json::array();
    for (const auto& [plies, counts] : tree.counts()) {
        head["counts"].push_back({{"plies", plies}, {"positions", counts.total()}});
        head["counts"].back().update(outcomes_object(counts));
    }
    write(with_open_list(head));

    const std::string start = to_string(board, tree.start());
    std::string_view separator;
    for (const Opening& opening : listed) {
        Json object{{"plies", opening.plies}, {"start", start}};
        object["moves"] = to_json(board, tree.line(opening));
        add_opening(object, board, opening);
        write(std::exchange(separator, ","));
        write(object.dump());
    }
    write("]}");
}

void write_zugzwangs_json(const Database& database, Sector sector, std::uint64_t listed,
                          const TextSink& write, std::uint64_t memory) {
    Json head = provenance(database.rules());
    head["sector"] = to_string(sector);
    head["distance_to"] = to_string(database.rules().metric);
    std::optional<std::string> opening = with_open_list(head);
    const auto add = [&](const Zugzwang& zugzwang) {
        Json object{{"kind", zugzwang.kind},
                    {"position", to_string(database.rules().board, zugzwang.position)}};
        add_value(object, zugzwang.to_move);
        add_value(object["other_to_move"], zugzwang.other_to_move);
        write(std::exchange(opening, std::nullopt).value_or(",") + object.dump());
    };
    Json counts;
    for (const ZugzwangKind& kind : find_zugzwangs(database, sector, listed, add, memory)) {
        counts[std::string(kind.name)] = kind.count;
    }
    write(opening.value_or("") + R"(],"counts":)" + counts.dump() + '}');
}

}  // namespace moulin::api
