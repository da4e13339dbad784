#include "api/json/stats_json.hpp"

#include "api/json/database_json.hpp"
#include "game/notation.hpp"

namespace moulin::api {
namespace {

void add_distances(Json& object, const std::string& value, const Board& board,
                   const DecidedStatistics& decided) {
    object["longest_" + value] = or_null(decided.longest());
    object["longest_" + value + "_position"] =
        decided.example ? Json(to_string(board, *decided.example)) : Json();
    Json& histogram = object[value + "_histogram"] = Json::array();
    for (const Tally& tally : decided.histogram) histogram.push_back(tally.boards);
}

Json counts_object(const Board& board, const SectorStatistics& found) {
    Json object;
    object["wins"] = found.wins.total.boards;
    object["draws"] = found.draws.boards;
    object["losses"] = found.losses.total.boards;
    object["win_classes"] = found.wins.total.classes;
    object["draw_classes"] = found.draws.classes;
    object["loss_classes"] = found.losses.total.classes;
    if (found.reachable) {
        object["reachable_classes"] = found.reachable->total();
        object["reachable_win_classes"] = found.reachable->wins;
        object["reachable_draw_classes"] = found.reachable->draws;
        object["reachable_loss_classes"] = found.reachable->losses;
    }
    object["bytes"] = found.bytes;
    add_distances(object, "win", board, found.wins);
    add_distances(object, "loss", board, found.losses);
    return object;
}

}  // namespace

Json sector_object(Sector sector) {
    return {{"mover", sector.mover},
            {"opponent", sector.opponent},
            {"hand_mover", sector.hand_mover},
            {"hand_opponent", sector.hand_opponent}};
}

Json stats_object(const Database& database, std::span<const SectorStatistics> sectors) {
    const Rules& rules = database.rules();
    Json object = provenance(rules);
    object["variant"] = rules.name;
    object["move_limit"] = or_null(rules.move_limit);
    object["endgame_limit"] = or_null(rules.endgame_limit);
    object["distance_to"] = to_string(rules.metric);
    object["sectors_in_game"] = database.graph().sectors().size();
    object["total"] = counts_object(rules.board, total(sectors));
    Json& rows = object["sectors"] = Json::array();
    for (const SectorStatistics& found : sectors) {
        Json row = sector_object(found.sector);
        row["move_limit"] = or_null(move_limit_in(rules, counts_of(found.sector)));
        row.update(counts_object(rules.board, found));
        rows.push_back(std::move(row));
    }
    return object;
}

}  // namespace moulin::api
