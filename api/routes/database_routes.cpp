#include "analysis/data/sampling.hpp"
#include "analysis/statistics.hpp"
#include "api/json/json_parts.hpp"
#include "api/json/stats_json.hpp"
#include "api/route.hpp"
#include "db/blocks.hpp"
#include "game/options/given_rules.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"

namespace moulin::api {
namespace {

Json board_json(const Board& board) {
    const auto point_json = [&](Point point) {
        const auto [file, rank] = board.coordinates(point);
        return Json{{"name", board.name(point)}, {"file", file}, {"rank", rank}};
    };
    const auto line_json = [&](const Line& line) { return point_names(board, line); };
    return {{"points", array_of(board.points(), point_json)},
            {"lines", array_of(board.lines(), line_json)}};
}

/// The built-in game with these rules, whatever their move limit and distance.
std::optional<Variant> variant_of(const Rules& rules) {
    for (const Variant& variant : variants()) {
        if (with_limit_of(rules, variant.rules) == rules) return variant;
    }
    return std::nullopt;
}

/// The built-in game with the same name and board, whatever the house rules.
std::optional<Variant> namesake_of(const Rules& rules) {
    const std::optional<Variant> variant = find_variant(rules.name);
    return variant && variant->rules.board == rules.board ? variant : std::nullopt;
}

Json rule_list(const Rules& rules, const std::optional<Variant>& base) {
    return array_of(rule_table(), [&](const Rule& rule) {
        const std::string phrase = rule.phrase(rules);
        return Json{{"key", rule.key},
                    {"value", rule.text(rules)},
                    {"words", phrase.empty() ? rule.title + ' ' + rule.text(rules) : phrase},
                    {"usual", base && rule.get(base->rules) == rule.get(rules)}};
    });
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
