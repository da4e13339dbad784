#include "api/json/database_json.hpp"

#include <algorithm>
#include <array>

#include "analysis/data/comparison.hpp"
#include "analysis/data/sampling.hpp"
#include "db/blocks.hpp"
#include "db/location.hpp"
#include "game/options/rule_table.hpp"

namespace moulin::api {
namespace {

/// The value of the start with White to move, or of a first move. Null until the start is solved.
Json opening_value(const Database& database, const std::optional<Move>& move = {}) {
    const Position start = start_position(database.rules());
    if (!database.is_solved(sector_of(start))) return nullptr;
    return to_string(move ? -database.lookup(after(start, *move)).outcome
                          : database.lookup(start).outcome);
}

void describe_database(Json& object, const Database& database) {
    const std::vector<Sector> solved = solved_sectors(database);
    const auto is_packed = [&](Sector sector) {
        return Blocks(database).is_slow_to_decode(sector);
    };
    object.update(provenance(database.rules()));
    object["description"] = describe(database.rules());
    object["has_distances"] = database.has_distances();
    object["sectors"] = database.graph().sectors().size();
    object["solved_sectors"] = solved.size();
    // This reads every head, and so finds a file that was cut short.
    object["smallest"] = std::ranges::count_if(solved, is_packed) > 0;
    object["start"] = opening_value(database);
    object["complete"] = solved.size() == database.graph().sectors().size();
}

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
        const auto& [plies, example] = found.longest[outcome];
        object["longest_" + value] = or_null(plies);
        object["longest_" + value + "_position"] = to_json(board, example);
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

Json databases_json(const std::filesystem::path& home) {
    Json list = Json::array();
    for (const std::filesystem::path& folder : find_databases(home)) {
        std::uint64_t bytes = 0;
        std::error_code failed;
        for (const auto& file : std::filesystem::directory_iterator(folder, failed)) {
            const std::uint64_t size = file.file_size(failed);
            bytes += failed ? 0 : size;
        }
        Json& object = list.emplace_back(Json{{"folder", folder.string()},
                                              {"rules", nullptr},
                                              {"version", MOULIN_VERSION},
                                              {"bytes", bytes},
                                              {"complete", false}});
        try {
            describe_database(object, Database(folder));
        } catch (const DatabaseError& error) {
            object["error"] = error.what();
        }
    }
    return list;
}

Json comparison_json(const Database& first, const Database& second,
                     const std::function<void(std::uint64_t)>& progress) {
    const Comparison found = compare(first, second, progress);
    const Board& board = first.rules().board;
    const auto both = [&](const auto& of) { return Json::array({of(first), of(second)}); };

    Json object = provenance(first.rules());
    object["rules"] = both([](const Database& each) { return provenance(each.rules())["rules"]; });
    object["folders"] = both([](const Database& each) { return each.folder().string(); });
    object["start"] = both([](const Database& each) { return opening_value(each); });
    // With an empty board the moves are the same under all rules.
    for (const Move& move : legal_moves(first.rules(), start_position(first.rules()))) {
        object["first_moves"][to_string(board, move)] =
            both([&](const Database& each) { return opening_value(each, move); });
    }

    constexpr std::array worst_first{Outcome::loss, Outcome::draw, Outcome::win};
    std::uint64_t positions = 0;
    std::uint64_t changed = 0;
    std::array<nlohmann::ordered_map<std::string, std::uint64_t>, 2> outcomes;
    for (const Outcome from : worst_first) {
        for (const Outcome to : worst_first) {
            const std::uint64_t classes = found.classes[from][to];
            object["changes"].push_back({{"from", to_string(from)},
                                         {"to", to_string(to)},
                                         {"positions", classes},
                                         {"example", to_json(board, found.examples[from][to])}});
            outcomes[0][std::string(to_string(from))] += classes;
            outcomes[1][std::string(to_string(to))] += classes;
            positions += classes;
            changed += from == to ? 0 : classes;
        }
    }
    object.update({{"positions", positions}, {"changed", changed}, {"outcomes", outcomes}});

    object["solved_sectors"] =
        both([](const Database& each) { return solved_sectors(each).size(); });
    Json& sectors = object["sectors"] = Json::array();
    for (const auto& [sector, classes] : found.changed) {
        sectors.emplace_back(sector_object(sector))
            .update({{"positions", first.summary(sector).classes()}, {"changed", classes}});
    }
    return object;
}

}  // namespace moulin::api
