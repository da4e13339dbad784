#include <optional>
#include <utility>
#include <vector>

#include "analysis/data/sampling.hpp"
#include "analysis/statistics.hpp"
#include "api/json/json_parts.hpp"
#include "api/json/position_json.hpp"
#include "api/json/stats_json.hpp"
#include "api/route.hpp"
#include "db/blocks.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"

namespace moulin::api {
namespace {

Json board_json(const Board& board) {
    Json points = Json::array();
    for (const Point point : board.points()) {
        const auto [file, rank] = board.coordinates(point);
        points.push_back({{"name", board.name(point)}, {"file", file}, {"rank", rank}});
    }
    Json lines = Json::array();
    for (const Line& line : board.lines()) lines.push_back(to_json(board, line));
    return {{"points", points}, {"lines", lines}};
}

/// The built-in game with these rules, whatever their move limit and distance.
std::optional<Variant> variant_of(const Rules& rules) {
    for (const Variant& variant : variants()) {
        Rules same_limit = variant.rules;
        same_limit.move_limit = rules.move_limit;
        same_limit.metric = rules.metric;
        // Distances to the end allow no limit of either kind.
        if (rules.metric == Metric::end) same_limit.endgame_limit.reset();
        if (same_limit == rules) return variant;
    }
    return std::nullopt;
}

/// The built-in game with the same name and board, whatever the house rules.
std::optional<Variant> namesake_of(const Rules& rules) {
    std::optional<Variant> variant = find_variant(rules.name);
    if (variant && variant->rules.board != rules.board) variant.reset();
    return variant;
}

Json rule_list(const Rules& rules, const std::optional<Variant>& base) {
    Json list = Json::array();
    for (const Rule& rule : rule_table()) {
        const std::string value = rule.text(rules);
        const std::string phrase = rule.phrase(rules);
        list.push_back({{"key", rule.key},
                        {"value", value},
                        {"words", phrase.empty() ? std::string(rule.title) + ' ' + value : phrase},
                        {"usual", base && rule.get(base->rules) == rule.get(rules)}});
    }
    return list;
}

std::string list_databases(const Call& call) {
    Json list = Json::array();
    for (const Offer& offer : call.catalog.offers()) {
        const Database& database = offer.database;
        const Rules& rules = database.rules();
        const std::optional<Variant> variant = variant_of(rules);
        const std::optional<Variant> base = variant ? variant : namesake_of(rules);
        list.push_back(
            {{"name", offer.name},
             {"variant", variant ? Json(variant->rules.name) : Json()},
             {"rules", parse_json(moulin::to_json(rules))},
             {"board", board_json(rules.board)},
             {"start", to_string(rules.board, start_position(rules))},
             {"black_start", to_string(rules.board, start_position(rules, Color::black))},
             {"has_distances", database.has_distances()},
             {"sectors", database.graph().sectors().size()},
             {"solved_sectors", solved_sectors(database).size()},
             {"based_on", base ? Json(base->rules.name) : Json()},
             {"rule_list", rule_list(rules, base)},
             {"start_state", position_data(rules, start_position(rules))}});
    }
    return list.dump();
}

std::string list_statistics(const Call& call) {
    const Database database = call.database();
    const bool partial = call.parameters.flag("partial");
    std::vector<SectorStatistics> found;
    Json unreadable = Json::array();
    Blocks(database).prefetch_summaries();
    for (const Sector sector : solved_sectors(database)) {
        try {
            found.push_back(statistics(database, sector));
        } catch (const DatabaseError& error) {
            if (!partial) throw;
            unreadable.emplace_back(sector_object(sector)).update(call.error(error));
        }
    }
    Json object = stats_object(database, found);
    if (partial) object["unreadable"] = std::move(unreadable);
    return object.dump();
}

}  // namespace

Routes database_routes() {
    return {
        {"/api/databases", {}, list_databases},
        {"/api/stats", {"db", "partial"}, list_statistics},
    };
}

}  // namespace moulin::api
