#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "play/match.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {

/// A person has left, by `quit` or by the end of the input.
struct Adjourned : Stopped {};

/// Obeys `hint`, `undo` or `save`, which `play` has and a tournament lacks. `pending` is what has
/// been typed of the turn. Returns whether the game has changed.
using CasualCommands = std::function<bool(std::string_view word, std::string_view argument,
                                          const std::optional<Move>& pending)>;

/// Prompts until a whole turn has been typed; none if a casual command changes the game first.
/// Throws a Concession, or Stopped.
[[nodiscard]] std::optional<Move> ask_person(Console& console, std::string_view name,
                                             const Match& match, const CasualCommands& casual);

}  // namespace moulin::tools
