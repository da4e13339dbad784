#include "tools/options/match_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "game/error.hpp"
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

void MatchOptions::declare(Command& command, const std::string& default_move_time) {
    default_move_time_ = default_move_time;
    command.option("--move-time", "SECONDS|none", move_time_,
                   fmt::format("The limit on each move (default: {})", default_move_time));
    command.option("--engine-time", "SECONDS", engine_time_,
                   fmt::format("How long engines are asked to think (default: {})", engine_time_));
    command.option("--engine-log", "FILE", engine_log_,
                   "Appends every line to and from the engines");
    command.option("--first", "COLOUR", first_, "Who begins (default: white)");
    command.choices("--first", {"white", "black"});
    command.option("--position", "POSITION", position_, "Where play begins (default: the start)");
    command.option("--seed", "N", seed_, "Fixes the choices of the built-in levels");
}

Position MatchOptions::start(const Rules& rules) const {
    if (!position_) return start_position(rules, first_ == "black" ? Color::black : Color::white);
    if (first_) throw InputError("give --first or --position, not both: a position says who moves");
    const Position position = parse_position(rules, *position_);
    SectorGraph(rules).check(position);
    return position;
}

std::optional<Duration> MatchOptions::move_time() const {
    const std::string text = move_time_.value_or(default_move_time_);
    if (to_lower(text) == "none") return std::nullopt;
    return parse_seconds("--move-time", text);
}

Duration MatchOptions::engine_time() const {
    return parse_seconds("--engine-time", engine_time_);
}

void MatchOptions::refuse_idle_options(const std::vector<Entrant>& entrants) const {
    const auto levels = std::ranges::count(entrants, Contestant::Kind::level, &Entrant::kind);
    if (move_time_ && move_time() && levels == std::ssize(entrants)) {
        throw InputError(
            "--move-time has no effect, since the levels are not timed; leave out --move-time");
    }
    if (seed_ && levels == 0) {
        throw InputError("--seed has no effect unless a player is a level; leave out --seed");
    }
    if (std::ranges::count(entrants, Contestant::Kind::engine, &Entrant::kind) > 0) return;
    if (!engine_log_ && engine_time() == MatchOptions().engine_time()) return;
    throw InputError(fmt::format("{0} has no effect unless a player is uci:COMMAND; leave out {0}",
                                 engine_log_ ? "--engine-log" : "--engine-time"));
}

Record new_record(const std::string& event, const Position& start) {
    const std::time_t now = std::time(nullptr);
    std::tm today{};
    ::localtime_r(&now, &today);
    const std::string date =
        fmt::format("{}.{:02}.{:02}", today.tm_year + 1900, today.tm_mon + 1, today.tm_mday);
    Record record;
    record.tags = {{"Event", event}, {"Date", date}};
    record.start.position = start;
    return record;
}

}  // namespace moulin::tools
