#include "api/routes/record_routes.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "api/json/json_parts.hpp"
#include "api/json/record_json.hpp"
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

}  // namespace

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
        games.push_back(or_error(call, [&] { return read_game_json(call, database, game); }));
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

}  // namespace moulin::api
