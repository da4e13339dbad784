#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "records/record_builder.hpp"
#include "records/record_reader.hpp"

// Questions about a game that are answered by going through its steps again.

namespace moulin {

/// A `position` command, and where its start, its moves and what follows begin among the steps.
struct PositionCommand {
    std::uint64_t line;
    std::size_t start;
    std::size_t moves = 0;
    std::size_t end = 0;
    std::optional<Setup> reached{};
};

/// The list below the command may be the whole game, repeat the command's moves, or go on from
/// them. Leaves the builder with the way that fits. Returns false if the list is a legal game that
/// never comes to the command's position.
[[nodiscard]] bool choose_reading(RecordBuilder& builder, const PositionCommand& command);

/// Names the likely cause of the game's fault, and drops the plies before it if they cannot be
/// trusted. For a game with no fault, returns a warning if it may be in another notation.
[[nodiscard]] std::optional<InputError> explain_fault(const RecordBuilder& builder, ReadGame& game);

}  // namespace moulin
