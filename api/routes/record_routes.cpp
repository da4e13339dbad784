#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "analysis/puzzles/recorded_puzzles.hpp"
#include "api/json/puzzle_json.hpp"
#include "api/json/record_json.hpp"
#include "api/json/summary_json.hpp"
#include "api/route.hpp"
#include "records/record_reader.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_games_read = 1000;

/// A game with a fault has its error, and beside it any plies before the fault.
Json read_game_json(const Call& call, const Database& database, const ReadGame& game) {
    if (!game.has_content()) return call.error(*game.fault);
    database.graph().check(game.record.start.position);
    Json object = record_json(database.rules(), game.record);
    if (game.fault) object.update(call.error(*game.fault));
    return object;
}

/// Visits the games of the body in their order, and returns the list of warnings.
Json for_each_game(const Call& call, const Database& database,
                   const std::function<void(const ReadGame&)>& visit) {
    RecordReader reader(database.rules(), bytes_of(call.body), call.notation());
    const bool coded = call.parameters.flag("codes");
    Json warnings = Json::array();
    // All are read first, so that too long a text is refused before any work on it.
    std::vector<ReadGame> games;
    for (bool more = true; more;) {
        std::optional<ReadGame> game = reader.read();
        for (const InputError& warning : reader.warnings()) {
            warnings.push_back(coded ? call.error(warning) : Json(printable(warning.what())));
        }
        more = game.has_value();
        if (game) games.push_back(std::move(*game));
        if (games.size() > max_games_read) {
            throw InputError(fmt::format("the text holds over {} games", max_games_read));
        }
    }
    if (games.empty()) throw reader.no_game();
    for (const ReadGame& game : games) visit(game);
    return warnings;
}

std::string read_games(const Call& call) {
    const Database database = call.database();
    Json games = Json::array();
    Json warnings = for_each_game(call, database, [&](const ReadGame& game) {
        games.push_back(call.or_error([&] { return read_game_json(call, database, game); }));
    });
    Json reply;
    reply["games"] = std::move(games);
    reply["warnings"] = std::move(warnings);
    return reply.dump();
}

std::string write_record(const Call& call) {
    const Database database = call.database();
    const Json* game = call.parameters.game();
    if (game == nullptr) throw InputError(R"(POST a body such as {"game": {"moves": […]}})");
    const Record record = record_from_json(database, *game);
    return Json{{"record", to_string(database.rules().board, record)}}.dump();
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

std::string summarize_games(const Call& call) {
    const Database database = call.database();
    const std::size_t positions = call.parameters.count("top", Summary::usual_pitfalls, max_listed);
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
    RecordedPuzzles found(database,
                          {call.parameters.count("count", max_listed, max_listed),
                           call.parameters.integer("plies"), call.parameters.flag("missed")});
    const Json faults = take_games(call, database, [&](const Record& record, std::uint64_t game) {
        found.add(record, "", game);
    });
    Json reply{{"puzzles", puzzles_json(database.rules(), found.puzzles())}};
    reply.update(faults);
    return reply.dump();
}

}  // namespace

Routes record_routes() {
    return {
        {"/api/read", {"db", "notation", "codes"}, read_games, true},
        {"/api/record", {"db", "game"}, write_record},
        {"/api/puzzles",
         {"db", "notation", "plies", "count", "missed"},
         list_recorded_puzzles,
         true},
        {"/api/summary", {"db", "notation", "top", "mistakes"}, summarize_games, true},
    };
}

}  // namespace moulin::api
