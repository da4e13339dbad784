#include "tools/matches/tournament_terms.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "game/notation.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

using api::Json;

constexpr int terms_version = 1;
/// The file's version if it has openings, which an older program would silently ignore.
constexpr int openings_version = 2;

double seconds(Duration time) {
    return std::chrono::duration<double>(time).count();
}

/// A digest of the openings, which may be too many to store.
std::string openings_digest(const TournamentTerms& terms) {
    const Board& board = terms.rules.board;
    std::string text;
    for (const OpeningLine& line : terms.openings) {
        text += fmt::format("{} {}\n", to_string(board, line.start), to_string(board, line.moves));
    }
    return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace

Json terms_json(const TournamentTerms& terms) {
    Json players = Json::array();
    for (const Entrant& entrant : terms.entrants) {
        players.push_back({{"name", entrant.name}, {"player", printable(entrant.definition)}});
    }
    Json object{{"version", terms.openings.empty() ? terms_version : openings_version},
                {"players", players},
                {"rules", parse_json(to_json(terms.rules))},
                {"position", to_string(terms.rules.board, terms.start)},
                {"move_time", terms.move_time ? Json(seconds(*terms.move_time)) : Json()},
                {"engine_time", seconds(terms.engine_time)},
                {"seed", *terms.seed}};
    if (!terms.openings.empty()) object["openings"] = openings_digest(terms);
    return object;
}

}  // namespace moulin::tools
