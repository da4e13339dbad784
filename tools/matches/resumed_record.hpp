#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/record.hpp"
#include "tools/matches/entrant.hpp"

// Resuming a recorded game without losing its tags, comments or variations.

namespace moulin::tools {

/// The one game of a text. Any remark below its result joins its last comment. Throws InputError.
[[nodiscard]] Record read_only_game(const Rules& rules, std::string_view text);

/// White and Black: the players that are given, else those of the record, else the defaults of
/// `play`. A side keeps its recorded name unless it is given another. Throws InputError for a side
/// that an engine played and that is not given, since a record must never start a program.
[[nodiscard]] std::vector<Entrant> entrants_for(const Record& record,
                                                const std::optional<std::string>& white,
                                                const std::optional<std::string>& black);

/// Adds the tags from which `entrants_for` learns who played, where the names do not tell.
void state_entrants(Record& record, const std::vector<Entrant>& entrants);

/// The game of `played`, with the tags, marks, comments and variations of `earlier`, which has the
/// same start. Plies that were taken back become a variation, and a result that was played past
/// becomes a comment. If all were taken back, `earlier` keeps them until a first one is played.
[[nodiscard]] Record continued(const Board& board, Record earlier, const Record& played);

}  // namespace moulin::tools
