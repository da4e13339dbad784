#include <fmt/format.h>

#include "analysis/data/sampling.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "analysis/symmetries.hpp"
#include "api/json/puzzle_json.hpp"
#include "api/route.hpp"
#include "db/blocks.hpp"
#include "game/notation.hpp"
#include "play/self_play.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_puzzle_plies = 1000;
constexpr std::uint64_t puzzle_tries = 50'000;
constexpr int barren_games = 100;
constexpr std::array usual_puzzle_lengths{3, 5, 7, 9, 13};
/// A length is offered if this seed finds a puzzle, so a search that fails falls back on it.
constexpr std::uint64_t reference_seed = 0;

std::optional<Puzzle> puzzle_other_than(const Database& database, PuzzleOptions options,
                                        const std::optional<Position>& unwanted) {
    const Symmetries symmetries(database.rules().board);
    // Two puzzles differ by more than a symmetry, so one of them will do.
    for (options.count = 1; options.count <= 2; ++options.count) {
        const std::vector<Puzzle> found =
            find_puzzles(database, options, quick_games(database.rules(), options.seed));
        if (found.size() < options.count) break;
        const Position& position = found.back().position;
        if (!unwanted || symmetries.class_of(position) != symmetries.class_of(*unwanted)) {
            return found.back();
        }
    }
    return std::nullopt;
}

bool has_puzzle(const Database& database, int plies) {
    const auto finds = [&](std::uint64_t tries) {
        return !find_puzzles(database, {plies, 1, reference_seed, {}, tries}).empty();
    };
    // With no tries it looks only at the examples in the sectors' heads, which mostly suffices.
    return finds(0) || finds(puzzle_tries);
}

std::string find_puzzle(const Call& call) {
    const Database database = call.database();
    const Rules& rules = database.rules();
    const std::size_t plies =
        call.parameters.count("plies", PuzzleOptions().plies, max_puzzle_plies);
    std::optional<Position> unwanted;
    if (const auto text = call.parameters.text("except")) unwanted = parse_position(rules, *text);

    const std::optional<std::uint64_t> blocks = call.parameters.number("blocks");
    const auto search = [&](std::uint64_t seed) {
        return puzzle_other_than(
            database, {static_cast<int>(plies), 1, seed, {}, puzzle_tries, blocks, barren_games},
            unwanted);
    };
    const std::uint64_t seed = call.parameters.number("seed").value_or(reference_seed);
    std::optional<Puzzle> puzzle = search(seed);
    if (!puzzle && seed != reference_seed) puzzle = search(reference_seed);
    if (!puzzle) {
        throw InputError(
            fmt::format("no {}puzzle of {} plies was found", unwanted ? "other " : "", plies),
            unwanted ? "no_other_puzzle" : "no_puzzle", {{"plies", std::to_string(plies)}});
    }
    return puzzle_json(rules, *puzzle).dump();
}

std::string list_puzzle_lengths(const Call& call) {
    const Database database = call.database();
    database.require_distances("the search for puzzles");
    Blocks(database).prefetch_summaries();
    SectorStatistics all;
    for (const Sector sector : solved_sectors(database)) all.add(database, sector);
    // Five searches would cost more than the puzzle that the caller is after.
    const bool search = !call.parameters.number("blocks");
    Json lengths = Json::array();
    for (const int plies : usual_puzzle_lengths) {
        const bool won = all.by_distance[plies].boards[Outcome::win] > 0;
        if (won && (!search || has_puzzle(database, plies))) lengths.push_back(plies);
    }
    return Json{{"lengths", lengths}}.dump();
}

}  // namespace

Routes puzzle_routes() {
    return {
        {"/api/puzzle", {"db", "plies", "seed", "except", "blocks"}, find_puzzle},
        {"/api/puzzle_lengths", {"db", "blocks"}, list_puzzle_lengths},
    };
}

}  // namespace moulin::api
