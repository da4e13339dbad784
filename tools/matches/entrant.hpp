#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "play/players.hpp"
#include "tools/engines/engine.hpp"
#include "tools/terminal/person.hpp"

namespace moulin::tools {

/// A player as the command line gives one: `[NAME=]person`, `[NAME=]LEVEL` or
/// `[NAME=]uci:COMMAND[;OPTION=VALUE]...`.
struct Entrant {
    std::string name;        ///< One printable line.
    bool named = false;      ///< Whether the user chose the name.
    std::string definition;  ///< What follows the name.
    Contestant::Kind kind = Contestant::Kind::person;
    EngineSettings engine;
};

/// Both throw InputError. In a list the names are unique: a default name that repeats is numbered.
[[nodiscard]] Entrant parse_entrant(std::string_view text);
[[nodiscard]] std::vector<Entrant> parse_entrants(const std::vector<std::string>& texts);

using Contestants = std::vector<std::unique_ptr<Contestant>>;

/// Asks for the database only if a level plays. Throws as `Player` and `make_engine` do.
[[nodiscard]] Contestants make_contestants(const std::vector<Entrant>& entrants,
                                           const std::function<Database()>& database,
                                           const EngineTerms& terms, Console& console,
                                           const std::optional<CasualCommands>& casual = {});

}  // namespace moulin::tools
