#include "tools/options/position_option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/json/query_json.hpp"
#include "game/text.hpp"
#include "records/pasted_game.hpp"

namespace moulin::tools {

void PositionOption::declare(Command& command, const std::string& moves_help) {
    command.option("position", "POSITION", words_,
                   "A position, a FEN or a pasted game (default: the start)");
    command.option("--moves", "MOVES", moves_, moves_help);
    declare_notation(command, notation_);
}

std::optional<std::string> PositionOption::pasted_game() const {
    const std::string text = words_.empty() ? moves_.value_or("") : position();
    return is_pasted_game(text) ? std::optional(text) : std::nullopt;
}

Situation PositionOption::situation(const SectorGraph& graph) const {
    if (!words_.empty() && trim(position()).empty()) throw InputError("the position is blank");
    return api::read_situation(graph, position(), moves_.value_or(""), notation_);
}

std::optional<Point> PositionOption::last_point(const SectorGraph& graph,
                                                const Situation& now) const {
    std::vector<Move> steps = now.game.moves();
    if (now.pending) steps.push_back(*now.pending);
    // A position that owes a capture does not say which move closed the mill.
    const bool began_owing =
        api::read_situation(graph, position(), "", notation_).pending.has_value();
    if (steps.size() <= (began_owing ? 1U : 0U)) return std::nullopt;
    return steps.back().to;
}

std::string PositionOption::position() const {
    return fmt::format("{}", fmt::join(words_, " "));
}

}  // namespace moulin::tools
