#include "api/json/database_json.hpp"

#include <algorithm>
#include <array>

#include "analysis/data/comparison.hpp"
#include "analysis/data/sampling.hpp"
#include "api/json/stats_json.hpp"
#include "db/blocks.hpp"
#include "db/location.hpp"
#include "game/notation.hpp"
#include "game/options/board_file.hpp"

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

}  // namespace

Json provenance(const Rules& rules) {
    return {{"rules", parse_json(board_file_text(rules, /*every_rule=*/true))},
            {"version", MOULIN_VERSION}};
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

    std::uint64_t positions = 0;
    std::uint64_t changed = 0;
    std::array<nlohmann::ordered_map<std::string, std::uint64_t>, 2> outcomes;
    for (const auto& [change, classes] : found.classes) {
        const auto [from, to] = change;
        const auto example = found.examples.find(change);
        object["changes"].push_back(
            {{"from", to_string(from)},
             {"to", to_string(to)},
             {"positions", classes},
             {"example",
              example == found.examples.end() ? Json() : Json(to_string(board, example->second))}});
        outcomes[0][std::string(to_string(from))] += classes;
        outcomes[1][std::string(to_string(to))] += classes;
        positions += classes;
        changed += from == to ? 0 : classes;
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
