#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "db/database.hpp"
#include "solver/errors.hpp"
#include "solver/schedule/job.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// `--threads` and `--isa`, which solve, verify and repack share.
void declare_job(Command& command, Job& job);
/// Those of the two that were given, as they would be typed, each after a space.
[[nodiscard]] std::string typed_options(const Job& job);

/// Such as " --memory 512M", rounded up; empty for none.
[[nodiscard]] std::string memory_option(std::optional<std::uint64_t> bytes);

/// The error for a `--memory` that is too small. `command` repeats the call without that option.
[[nodiscard]] InputError budget_too_small(const MemoryShortage& shortage,
                                          const std::string& command);

/// Makes Ctrl-C and SIGTERM end the process at once, saying how to go on. That is safe for a
/// command whose files all appear atomically.
void explain_interruption();

/// The start position's value, or none if its sector is not solved.
[[nodiscard]] std::optional<Value> start_value(const Database& database);

/// Such as "The start position is a draw."
[[nodiscard]] std::string start_sentence(const Database& database);

}  // namespace moulin::tools
