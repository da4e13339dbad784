#include "tools/matches/tournament_json.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>

#include "game/error.hpp"
#include "game/json_depth.hpp"
#include "game/notation.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

using Json = nlohmann::ordered_json;

constexpr int terms_version = 1;
/// The file's version if it has openings, which an older program would silently ignore.
constexpr int openings_version = 2;
constexpr int max_nesting = 16;

double seconds(Duration time) {
    return std::chrono::duration<double>(time).count();
}

/// A digest of the openings, which may be too many to store. Null if there are none.
Json openings_digest(const TournamentTerms& terms) {
    if (terms.openings.empty()) return nullptr;
    const Board& board = terms.rules.board;
    std::string text;
    for (const OpeningLine& line : terms.openings) {
        text += fmt::format("{} {}\n", to_string(board, line.start), to_string(board, line.moves));
    }
    return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

Json terms_object(const TournamentTerms& terms) {
    Json players = Json::array();
    for (const Entrant& entrant : terms.entrants) {
        players.push_back({{"name", entrant.name}, {"player", printable(entrant.definition)}});
    }
    Json object{{"version", terms.openings.empty() ? terms_version : openings_version},
                {"players", players},
                {"rules", Json::parse(to_json(terms.rules))},
                {"position", to_string(terms.rules.board, terms.start)},
                {"move_time", terms.move_time ? Json(seconds(*terms.move_time)) : Json()},
                {"engine_time", seconds(terms.engine_time)},
                {"seed", *terms.seed}};
    if (!terms.openings.empty()) object["openings"] = openings_digest(terms);
    return object;
}

Json row_object(const Standing& row, const std::string& name) {
    return {{"rank", row.rank},
            {"name", name},
            {"points", row.points()},
            {"games", row.games()},
            {"wins", row.wins},
            {"draws", row.draws},
            {"losses", row.losses},
            {"head_to_head", row.head_to_head},
            {"sonneborn_berger", row.sonneborn_berger},
            {"mistakes", row.mistakes},
            {"forfeits", row.forfeits}};
}

Json game_object(const TournamentFolder& folder, std::size_t index, const FinishedGame& game) {
    const std::vector<Entrant>& entrants = folder.terms().entrants;
    const Verdict& verdict = game.verdict;
    return {{"game", index + 1},
            {"round", game.pairing.round},
            {"opening", folder.terms().openings.empty() ? Json() : Json(game.pairing.opening + 1)},
            {"white", entrants[game.pairing.white].name},
            {"black", entrants[game.pairing.black].name},
            {"result", std::string(verdict.result())},
            {"termination", std::string(verdict.termination())},
            {"detail", verdict.detail.empty() ? Json() : Json(verdict.detail)},
            {"plies", game.plies},
            {"white_mistakes", game.mistakes.white},
            {"black_mistakes", game.mistakes.black},
            {"record", folder.record_path(index).string()}};
}

}  // namespace

std::string to_json(const TournamentTerms& terms) {
    return terms_object(terms).dump(2) + '\n';
}

StoredTerms compare_terms(std::string_view json, TournamentTerms wanted) {
    require_shallow_json(json, max_nesting);
    const Json stored = Json::parse(json, nullptr, /*allow_exceptions=*/false);
    if (!stored.contains("seed") || !stored["seed"].is_number_unsigned()) {
        throw InputError("these are not the terms of a tournament");
    }
    StoredTerms result{stored["seed"].get<std::uint64_t>(), std::nullopt};
    if (!wanted.seed) wanted.seed = result.seed;
    const Json expected = terms_object(wanted);
    if (stored.value("openings", Json()) != expected.value("openings", Json())) {
        return {result.seed, "openings"};
    }
    for (const auto& item : expected.items()) {
        if (stored.contains(item.key()) && stored[item.key()] == item.value()) continue;
        result.difference = item.key();
        break;
    }
    return result;
}

std::string results_json(const TournamentFolder& folder, std::span<const FinishedGame> games,
                         std::size_t scheduled) {
    const TournamentTerms& terms = folder.terms();
    Json rows = Json::array();
    for (const Standing& row : standings(terms.entrants.size(), games)) {
        rows.push_back(row_object(row, terms.entrants[row.player].name));
    }
    Json list = Json::array();
    for (const FinishedGame& game : games) list.push_back(game_object(folder, list.size(), game));
    const Json results{{"finished", games.size() == scheduled},
                       {"scheduled", scheduled},
                       {"seed", *terms.seed},
                       {"standings", rows},
                       {"games", list}};
    return results.dump(-1, ' ', false,
                        Json::error_handler_t::replace);  // A path need not be UTF-8.
}

}  // namespace moulin::tools
