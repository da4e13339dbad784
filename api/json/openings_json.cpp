#include "api/json/openings_json.hpp"

#include <algorithm>
#include <utility>

#include "api/json/database_json.hpp"
#include "api/json/json_parts.hpp"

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
    Json& counts = head["counts"] = Json::array();
    for (const PlyCounts& ply : tree.counts()) {
        counts.push_back({{"plies", ply.plies},
                          {"positions", ply.positions()},
                          {"wins", ply.wins},
                          {"draws", ply.draws},
                          {"losses", ply.losses}});
    }
    write(with_open_list(head, "positions"));

    const std::string start = to_string(board, tree.start());
    std::string_view separator;
    for (const Opening& opening : tree.openings()) {
        if (opening.plies < std::max(first_ply, root.plies + 1)) continue;
        Json object;
        object["plies"] = opening.plies;
        object["start"] = start;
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
