#include "api/json/stats_json.hpp"

#include "api/json/database_json.hpp"
#include "game/notation.hpp"

namespace moulin::api {
namespace {

void add_classes(Json& object, const std::string& prefix, const OutcomeCounts& counts) {
    for (const Outcome outcome : all_outcomes) {
        object[prefix + std::string(to_string(outcome)) + "_classes"] = counts[outcome];
    }
}

Json counts_object(const Board& board, const SectorStatistics& found) {
    Json object = outcomes_object(found.boards);
    add_classes(object, "", found.classes);
    if (found.reachable) {
        object["reachable_classes"] = found.reachable->total();
        add_classes(object, "reachable_", *found.reachable);
    }
    object["bytes"] = found.bytes;
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
        const std::string value(to_string(outcome));
        const auto& [plies, example] = found.longest(outcome);
        object["longest_" + value] = or_null(plies);
        object["longest_" + value + "_position"] =
            example ? Json(to_string(board, *example)) : Json();
        std::vector<std::uint64_t> histogram(plies.value_or(-1) + 1);
        for (const auto& [distance, tally] : found.by_distance) {
            if (distance <= plies) histogram[distance] = tally.boards[outcome];
        }
        object[value + "_histogram"] = histogram;
    }
    return object;
}

}  // namespace

Json sector_object(Sector sector) {
    return {{"mover", sector.mover},
            {"opponent", sector.opponent},
            {"hand_mover", sector.hand_mover},
            {"hand_opponent", sector.hand_opponent}};
}

Json outcomes_object(const OutcomeCounts& counts) {
    const auto [wins, draws, losses] = counts.each;
    return {{"wins", wins}, {"draws", draws}, {"losses", losses}};
}

Json stats_object(const Database& database, std::span<const SectorStatistics> sectors) {
    const Rules& rules = database.rules();
    Json object = provenance(rules);
    object["variant"] = rules.name;
    object["move_limit"] = or_null(rules.move_limit);
    object["endgame_limit"] = or_null(rules.endgame_limit);
    object["distance_to"] = to_string(rules.metric);
    object["sectors_in_game"] = database.graph().sectors().size();
    object["total"] = counts_object(rules.board, total(database, sectors));
    Json& rows = object["sectors"] = Json::array();
    for (const SectorStatistics& found : sectors) {
        Json& row = rows.emplace_back(sector_object(found.sector));
        row["move_limit"] = or_null(move_limit_in(rules, counts_of(found.sector)));
        row.update(counts_object(rules.board, found));
    }
    return object;
}

}  // namespace moulin::api
