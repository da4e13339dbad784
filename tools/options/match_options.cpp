#include "tools/options/match_options.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "game/notation.hpp"
#include "game/text.hpp"
#include "indexing/sector_graph.hpp"
#include "tools/options/numbers.hpp"

namespace moulin::tools {
namespace {

Duration parse_seconds(std::string_view option, const std::string& text) {
    constexpr double shortest = 0.001;
    constexpr double longest = 24 * 60 * 60;
    const double seconds = parse_decimal<double>(text).value_or(0);
    if (seconds < shortest || seconds > longest) {
        throw InputError(fmt::format("{} takes seconds, from {} to {}, not {}", option, shortest,
                                     longest, in_quotes(text)));
    }
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

void MatchOptions::declare(Command& command) {
    const auto read_move_time = [this](const std::string& text) {
        move_time_given = true;
        move_time.reset();
        if (to_lower(text) != "none") move_time = parse_seconds("--move-time", text);
    };
    const std::string usual = move_time ? std::to_string(move_time->count() / 1'000) : "none";
    command.read_option("--move-time", "SECONDS|none",
                        "The limit on each move (default: " + usual + ')', read_move_time);
    command.read_option(
        "--engine-time", "SECONDS", "How long engines are asked to think (default: 1)",
        [this](const std::string& text) { engine_time = parse_seconds("--engine-time", text); });
    command.option("--engine-log", "FILE", engine_log,
                   "Appends every line to and from the engines");
    command.option("--first", "COLOUR", first, "Who begins (default: white)");
    command.choices("--first", {"white", "black"});
    command.option("--position", "POSITION", position, "Where play begins (default: the start)");
    command.option("--seed", "N", seed, "Fixes the choices of the built-in levels");
}

Position MatchOptions::start(const Rules& rules) const {
    if (!position) return start_position(rules, first == "black" ? Color::black : Color::white);
    if (first) throw InputError("give --first or --position, not both: a position says who moves");
    const Position given = parse_position(rules, *position);
    SectorGraph(rules).check(given);
    return given;
}

void MatchOptions::refuse_idle_options(const std::vector<Entrant>& entrants) const {
    const auto refuse = [](std::string_view option, std::string_view why) {
        throw InputError(fmt::format("{0} has no effect{1}; leave out {0}", option, why));
    };
    if (move_time_given && move_time && std::ranges::all_of(entrants, &Entrant::is_level)) {
        refuse("--move-time", ", since the levels are not timed");
    }
    if (seed && std::ranges::none_of(entrants, &Entrant::is_level)) {
        refuse("--seed", " unless a player is a level");
    }
    if (std::ranges::any_of(entrants, &Entrant::is_engine)) return;
    if (!engine_log && engine_time == MatchOptions().engine_time) return;
    refuse(engine_log ? "--engine-log" : "--engine-time", " unless a player is uci:COMMAND");
}

Record new_record(const std::string& event, const Position& start) {
    const std::time_t now = std::time(nullptr);
    std::tm today{};
    ::localtime_r(&now, &today);
    Record record;
    record.tags = {{"Event", event}, {"Date", fmt::format("{:%Y.%m.%d}", today)}};
    record.start.position = start;
    return record;
}

}  // namespace moulin::tools
