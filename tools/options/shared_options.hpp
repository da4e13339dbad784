#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "api/json/query_json.hpp"
#include "game/text.hpp"
#include "tools/options/command_line.hpp"

// Single options that several commands have.

namespace moulin::tools {

inline void declare_notation(Command& command, Notation& notation) {
    command.read_option("--notation", "NAME",
                        "The input's notation, if it cannot be told from the text",
                        [&](const std::string& name) { notation = parse_notation(name); });
    command.choices("--notation", notation_names());
}

/// `--sector`, for a command that needs exactly one.
inline void declare_sector(Command& command, Sector& sector) {
    command.read_option("--sector", "SECTOR",
                        "The mover's and the opponent's stones, then any in hand: 4-3 or 2-2-7-7",
                        [&](const std::string& name) { sector = parse_sector(name); });
    command.require("--sector");
}

/// `--sector`, which narrows a command to some sectors.
inline void declare_sectors(
    Command& command, std::vector<Sector>& sectors,
    const std::string& help = "Only these, such as 4-3 or 2-2-7-7 (default: all that are solved)") {
    const auto read = [&](const std::string& name) { sectors.push_back(parse_sector(name)); };
    command.read_option("--sector", "SECTOR", help, read, /*repeats=*/true);
}

inline void declare_search_options(Command& command, RatingOptions& options) {
    command.option("--horizon", "PLIES", options.horizon,
                   "Find each forced gain of up to so many plies, from 0 to 25 (default: 7)");
    command.option("--blocks", "N", options.blocks,
                   "The blocks that a search may read (default: 2000 in a smallest form)");
}

/// A position as an argument, with `--moves` and `--notation`.
struct PositionOption {
    std::vector<std::string> words;
    std::optional<std::string> moves;
    Notation notation = Notation::automatic;

    void declare(Command& command, const std::string& moves_help) {
        command.option("position", "POSITION", words,
                       "A position, a FEN or a pasted game (default: the start)");
        command.option("--moves", "MOVES", moves, moves_help);
        declare_notation(command, notation);
    }

    [[nodiscard]] std::string text() const { return fmt::to_string(fmt::join(words, " ")); }

    /// Where the position and the moves lead. Throws InputError.
    [[nodiscard]] Situation situation(const SectorGraph& graph) const {
        if (!words.empty() && trim(text()).empty()) throw InputError("the position is blank");
        return api::read_situation(graph, text(), moves.value_or(""), notation);
    }
};

}  // namespace moulin::tools
