#include "api/routes/record_routes.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "api/json/json_parts.hpp"
#include "api/json/record_json.hpp"
#include "api/routes/game_routes.hpp"
#include "game/words.hpp"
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

/// From `position`, `moves` and the other parameters that go with them.
Record record_of_parameters(const Call& call, const Database& database) {
    const Situation situation = call.situation(database);
    const Color to_move = situation.game.position().to_move;
    Record record = record_so_far(situation);
    if (const auto finish = finish_of(call, situation.game)) {
        record.result = result_of(finish->outcome, to_move);
        if (const auto forfeit = find_forfeit(finish->cause))
            set_forfeit(record, *forfeit, to_move);
    } else if (const auto claimed = call.parameters.text("result")) {
        record.result = claimed_result(*claimed);
    }

    std::vector<Tag> tags;
    for (auto& [name, value] : call.parameters.pairs("tags").value_or(Parameters::Pairs())) {
        if (!record.tag(name)) tags.push_back({std::move(name), std::move(value)});
    }
    record.tags.insert(record.tags.begin(), tags.begin(), tags.end());

    const auto comments = call.parameters.list("comments").value_or(Parameters::List());
    if (comments.size() > record.moves.size() + 1) {
        throw InputError("'comments' holds one for the start, then one a move, and no more");
    }
    for (std::size_t i = 0; i < comments.size(); ++i) {
        (i == 0 ? record.comment : record.moves[i - 1].comment) = comments[i];
    }
    return record;
}

}  // namespace

Json for_each_game(const Call& call, const Database& database,
                   const std::function<void(const ReadGame&)>& visit) {
    RecordReader reader(database.rules(), bytes_of(call.body), call.notation());
    Json warnings = Json::array();
    // All are read first, so that too long a text is refused before any work on it.
    std::vector<ReadGame> games;
    for (bool more = true; more;) {
        std::optional<ReadGame> game = reader.read();
        for (const std::string& warning : reader.warnings()) warnings.push_back(warning);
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
    for (const char* name : {"position", "moves", "forfeit", "result", "tags", "comments"}) {
        if (game == nullptr || !call.parameters.has(name)) continue;
        throw InputError(fmt::format("give 'game' or '{}', not both", name));
    }
    const Record record =
        game != nullptr ? record_from_json(database, *game) : record_of_parameters(call, database);
    return Json{{"record", to_string(database.rules().board, record)}}.dump();
}

}  // namespace moulin::api
