#include "api/json/openings_json.hpp"

#include "api/json/database_json.hpp"
#include "api/json/json_parts.hpp"
#include "api/json/stats_json.hpp"

namespace moulin::api {
namespace {

void add_opening(Json& object, const Board& board, const Opening& opening) {
    object["position"] = to_string(board, opening.position);
    add_value(object, opening.evaluation);
    object["replies"] = opening.replies;
    object["losing_replies"] = opening.losing_replies;
    object["choice"] = to_json(board, opening.choice);
}

}  // namespace

void write_openings_json(const OpeningTree& tree, int first_ply,
                         const std::function<void(std::string_view)>& write) {
    const Board& board = tree.rules().board;
    const Opening& root = tree.openings().front();
    Json head = provenance(tree.rules());
    add_opening(head, board, root);
    head["distance_to"] = to_string(tree.rules().metric);
    head["counts"] = Json::array();
    for (const auto& [plies, counts] : tree.counts()) {
        head["counts"].push_back({{"plies", plies}, {"positions", counts.total()}});
        head["counts"].back().update(outcomes_object(counts));
    }
    write(with_open_list(head, "positions"));

    const std::string start = to_string(board, tree.start());
    std::string_view separator;
    for (const Opening& opening : std::span(tree.openings()).subspan(1)) {
        if (opening.plies < first_ply) continue;
        Json object{{"plies", opening.plies}, {"start", start}};
        object["moves"] = to_json(board, tree.line(opening));
        add_opening(object, board, opening);
        write(std::exchange(separator, ","));
        write(object.dump());
    }
    write("]}");
}

std::string openings_json(const OpeningTree& tree) {
    std::string text;
    write_openings_json(tree, 0, [&](std::string_view piece) { text += piece; });
    return text;
}

}  // namespace moulin::api
