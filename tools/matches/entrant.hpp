#pragma once

#include <optional>
#include <string>
#include <vector>

#include "play/players.hpp"
#include "records/record.hpp"

namespace moulin::tools {

struct EngineOption {
    std::string name;
    std::string value;
};

/// A player as the command line gives one: `[NAME=]person`, `[NAME=]LEVEL` or
/// `[NAME=]uci:COMMAND[;OPTION=VALUE]...`.
struct Entrant {
    std::string argument;                ///< All of that, as it was typed.
    std::string definition;              ///< What follows the name.
    std::string name;                    ///< One printable line.
    bool named = false;                  ///< Whether the user chose the name.
    std::vector<std::string> command{};  ///< These two are an engine's.
    std::vector<EngineOption> options{};

    [[nodiscard]] bool is_person() const { return definition == "person"; }
    [[nodiscard]] bool is_engine() const { return !command.empty(); }
    [[nodiscard]] bool is_level() const { return find_level(definition).has_value(); }
};

/// The names are unique: a default name that repeats is numbered. Throws InputError.
[[nodiscard]] std::vector<Entrant> parse_entrants(const std::vector<std::string>& texts);

/// White and Black: the players that are given, else those of the record, else the defaults of
/// `play`. A side keeps its recorded name unless it is given another. Throws InputError for a side
/// that an engine played and that is not given, since a record must never start a program.
[[nodiscard]] std::vector<Entrant> entrants_for(const Record& record,
                                                const std::optional<std::string>& white,
                                                const std::optional<std::string>& black);

/// Adds the tags from which `entrants_for` learns who played, where the names do not tell.
void state_entrants(Record& record, const std::vector<Entrant>& entrants);

}  // namespace moulin::tools
