#include <fmt/format.h>

#include "api/json/openings_json.hpp"
#include "api/json/zugzwangs_json.hpp"
#include "api/route.hpp"
#include "game/words.hpp"

namespace moulin::api {
namespace {

// These keep a request to a few seconds, and its reply to a few megabytes.
constexpr std::size_t max_tree_positions = 10'000;
constexpr std::uint64_t max_zugzwang_classes = 10'000'000;
constexpr std::uint64_t zugzwang_memory = std::uint64_t{48} << 20;

std::string list_openings(const Call& call) {
    const Database database = call.database();
    OpeningOptions options;
    options.plies = call.parameters.integer("plies").value_or(options.plies);
    options.sound = call.parameters.flag("sound");
    options.max_positions = max_tree_positions;
    if (const std::optional<std::string> side = call.parameters.text("repertoire")) {
        options.repertoire = find_color(*side);
        if (!options.repertoire) throw InputError("'repertoire' is white or black");
    }
    return openings_json(OpeningTree(database, call.situation(database), options));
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
    return zugzwangs_json(database, sector, call.parameters.count("list", max_listed, max_listed),
                          zugzwang_memory);
}

}  // namespace

Routes study_routes() {
    return {
        {"/api/openings",
         {"db", "position", "moves", "notation", "plies", "sound", "repertoire"},
         list_openings},
        {"/api/zugzwangs", {"db", "sector", "list"}, list_zugzwangs},
    };
}

}  // namespace moulin::api
