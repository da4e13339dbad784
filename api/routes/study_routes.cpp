#include "api/routes/study_routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "analysis/data/sampling.hpp"
#include "analysis/puzzles/recorded_puzzles.hpp"
#include "api/json/json_parts.hpp"
#include "api/json/openings_json.hpp"
#include "api/json/puzzle_json.hpp"
#include "api/json/summary_json.hpp"
#include "api/json/zugzwangs_json.hpp"
#include "api/routes/record_routes.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

// These keep a request to a few seconds, and its reply to a few megabytes.
constexpr std::size_t max_tree_positions = 10'000;
constexpr std::uint64_t max_listed = 1000;
constexpr std::uint64_t max_zugzwang_classes = 10'000'000;
constexpr std::uint64_t zugzwang_memory = std::uint64_t{48} << 20;

std::optional<int> plies_of(const Call& call) {
    const std::optional<std::uint64_t> plies = call.parameters.number("plies");
    if (!plies) return std::nullopt;
    return static_cast<int>(std::min<std::uint64_t>(*plies, std::numeric_limits<int>::max()));
}

std::uint64_t count_of(const Call& call, const std::string& name, std::uint64_t usual) {
    const std::uint64_t count = call.parameters.number(name).value_or(usual);
    if (count > max_listed) throw InputError(fmt::format("'{}' is at most {}", name, max_listed));
    return count;
}

/// Hands over each game of the body as far as it is legal. Returns the `errors` and `warnings`.
Json take_games(const Call& call, const Database& database,
                const std::function<void(const Record&, std::uint64_t)>& take) {
    Json errors = Json::array();
    std::uint64_t number = 0;
    Json warnings = for_each_game(call, database, [&](const ReadGame& game) {
        ++number;
        if (game.fault) errors.push_back(call.error(*game.fault));
        try {
            if (game.has_content()) take(game.record, number);
        } catch (const InputError& error) {
            errors.push_back(call.error(
                error.at(fmt::format("game {}", number), {{"game", std::to_string(number)}})));
        }
    });
    return {{"errors", std::move(errors)}, {"warnings", std::move(warnings)}};
}

}  // namespace

std::string list_openings(const Call& call) {
    const Database database = call.database();
    OpeningOptions options;
    options.plies = plies_of(call).value_or(options.plies);
    options.sound = call.parameters.flag("sound");
    options.max_positions = max_tree_positions;
    if (const std::optional<std::string> side = call.parameters.text("repertoire")) {
        options.repertoire = find_color(*side);
        if (!options.repertoire) throw InputError("'repertoire' is white or black");
    }
    return openings_json(OpeningTree(database, call.situation(database), options));
}

std::string summarize_games(const Call& call) {
    const Database database = call.database();
    const std::uint64_t positions = count_of(call, "top", Summary::usual_pitfalls);
    const bool listed = call.parameters.flag("mistakes");
    Summary summary(database);
    Json mistakes = Json::array();
    const Json faults = take_games(call, database, [&](const Record& record, std::uint64_t game) {
        for (const std::size_t ply : summary.add(record, "", game)) {
            if (listed) mistakes.push_back(mistake_json(database.rules().board, record, game, ply));
        }
    });
    Json reply = summary_json(summary, positions);
    if (listed) {
        reply["position_count"] = summary.pitfall_count();
        reply["mistakes"] = std::move(mistakes);
    }
    reply.update(faults);
    return reply.dump();
}

std::string list_recorded_puzzles(const Call& call) {
    const Database database = call.database();
    RecordedPuzzles found(database, {static_cast<std::size_t>(count_of(call, "count", max_listed)),
                                     plies_of(call), call.parameters.flag("missed")});
    const Json faults = take_games(call, database, [&](const Record& record, std::uint64_t game) {
        found.add(record, "", game);
    });
    Json reply{{"puzzles", puzzles_json(database.rules(), found.puzzles())}};
    reply.update(faults);
    return reply.dump();
}

std::string list_zugzwangs(const Call& call) {
    const Database database = call.database();
    const std::optional<std::string> name = call.parameters.text("sector");
    if (!name) throw InputError("give a 'sector', such as 3-3");
    const Sector sector = parse_sector(*name);
    require_sector(database, sector);
    if (database.summary(sector).classes() > max_zugzwang_classes) {
        throw InputError(
            fmt::format("a sector of over {} positions is too large for a request; "
                        "ask the command `moulin zugzwangs`",
                        max_zugzwang_classes));
    }
    return zugzwangs_json(database, sector, count_of(call, "list", max_listed), zugzwang_memory);
}

}  // namespace moulin::api
