#include <fmt/format.h>

#include "analysis/puzzles/puzzles.hpp"
#include "api/json/database_json.hpp"
#include "api/json/study_json.hpp"
#include "api/route.hpp"
#include "db/blocks.hpp"
#include "game/words.hpp"
#include "play/self_play.hpp"

namespace moulin::api {
namespace {

// These keep a request to a few seconds, and its reply to a few megabytes.
constexpr std::size_t max_tree_positions = 10'000;
constexpr std::uint64_t max_zugzwang_classes = 10'000'000;
constexpr std::uint64_t zugzwang_memory = std::uint64_t{48} << 20;
constexpr std::size_t max_win_plies = 1000;
constexpr std::uint64_t puzzle_tries = 50'000;
constexpr int barren_games = 100;

constexpr std::array usual_puzzle_lengths{3, 5, 7, 9, 13};
/// A length is offered if this seed finds a puzzle, so a search that fails falls back on it.
constexpr std::uint64_t reference_seed = 0;

std::string list_statistics(const Call& call) {
    const Database database = call.database();
    const bool partial = call.flag("partial");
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

std::string find_puzzle(const Call& call) {
    const Database database = call.database();
    const Rules& rules = database.rules();
    const Symmetries symmetries(rules.board);
    const int plies = static_cast<int>(call.count("plies", PuzzleOptions().plies, max_win_plies));
    std::optional<PositionClass> unwanted;
    if (const auto text = call.text("except")) {
        unwanted = symmetries.class_of(parse_position(rules, *text));
    }
    const std::optional<std::uint64_t> blocks = call.number("blocks");
    const std::uint64_t given_seed = call.number("seed").value_or(reference_seed);

    for (const std::uint64_t seed : {given_seed, reference_seed}) {
        // Two puzzles differ by more than a symmetry, so one of them will do.
        for (const std::size_t count : {1, 2}) {
            const PuzzleOptions options{plies, count, seed, {}, puzzle_tries, blocks, barren_games};
            const auto found = find_puzzles(database, options, quick_games(rules, seed));
            if (found.size() < count) break;
            if (symmetries.class_of(found.back().position) == unwanted) continue;
            return puzzle_json(rules, found.back()).dump();
        }
        if (seed == reference_seed) break;
    }
    throw InputError(
        fmt::format("no {}puzzle of {} plies was found", unwanted ? "other " : "", plies),
        unwanted ? "no_other_puzzle" : "no_puzzle", {{"plies", std::to_string(plies)}});
}

bool has_puzzle(const Database& database, int plies) {
    const auto finds = [&](std::uint64_t tries) {
        return !find_puzzles(database, {plies, 1, reference_seed, {}, tries}).empty();
    };
    // With no tries it looks only at the examples in the sectors' heads, which mostly suffices.
    return finds(0) || finds(puzzle_tries);
}

std::string list_puzzle_lengths(const Call& call) {
    const Database database = call.database();
    database.require_distances("the search for puzzles");
    Blocks(database).prefetch_summaries();
    SectorStatistics all;
    for (const Sector sector : solved_sectors(database)) all.add(database, sector);
    // Five searches would cost more than the puzzle that the caller is after.
    const bool search = !call.number("blocks");
    Json lengths = Json::array();
    for (const int plies : usual_puzzle_lengths) {
        const bool won = all.by_distance[plies].boards[Outcome::win] > 0;
        if (won && (!search || has_puzzle(database, plies))) lengths.push_back(plies);
    }
    return Json{{"lengths", lengths}}.dump();
}

std::string list_openings(const Call& call) {
    const Database database = call.database();
    OpeningOptions options{.max_positions = max_tree_positions};
    options.plies = call.integer("plies").value_or(options.plies);
    options.sound = call.flag("sound");
    if (const std::optional<std::string> side = call.text("repertoire")) {
        options.repertoire = find_color(*side);
        if (!options.repertoire) throw InputError("'repertoire' is white or black");
    }
    const OpeningTree tree(database, call.situation(database), options);
    return whole_text([&](auto& sink) { write_openings_json(tree, tree.listed(), sink); });
}

std::string list_zugzwangs(const Call& call) {
    const Database database = call.database();
    const std::optional<std::string> name = call.text("sector");
    if (!name) throw InputError("give a 'sector', such as 3-3");
    const Sector sector = parse_sector(*name);
    require_sector(database, sector);
    if (database.summary(sector).classes() > max_zugzwang_classes) {
        throw InputError(
            fmt::format("a sector of over {} positions is too large for a request; "
                        "ask the command `moulin zugzwangs`",
                        max_zugzwang_classes));
    }
    const std::size_t listed = call.count("list", max_listed, max_listed);
    return whole_text(
        [&](auto& sink) { write_zugzwangs_json(database, sector, listed, sink, zugzwang_memory); });
}

}  // namespace

Routes study_routes() {
    return {
        {"/api/stats", {"db", "partial"}, list_statistics},
        {"/api/puzzle", {"db", "plies", "seed", "except", "blocks"}, find_puzzle},
        {"/api/puzzle_lengths", {"db", "blocks"}, list_puzzle_lengths},
        {"/api/openings",
         {"db", "position", "moves", "notation", "plies", "sound", "repertoire"},
         list_openings},
        {"/api/zugzwangs", {"db", "sector", "list"}, list_zugzwangs},
    };
}

}  // namespace moulin::api
