#pragma once

#include <exception>
#include <filesystem>
#include <string>
#include <utility>

#include "db/error.hpp"
#include "game/rules.hpp"

// The layers below say what went wrong, and what kind of action would mend it. This words that
// action for the command's user.

namespace moulin::tools {

struct Advice {
    std::string words;      ///< Such as "rebuild it with"; empty if we have no advice.
    std::string command{};  ///< Follows the words, and works when pasted. It may be empty.
};

/// An error whose remedy depends on the options that were typed.
struct AdvisedError : DatabaseError {
    AdvisedError(const DatabaseError& error, Advice given)
        : DatabaseError(error), advice(std::move(given)) {}

    Advice advice;
};

[[nodiscard]] Advice advice_for(const DatabaseError& error);

/// What to tell the user of any error: its text, and its remedy if it has one.
[[nodiscard]] std::string explain(const std::exception& error);

/// The options that choose these rules, each after a space. The rules must bear the name of a
/// variant whose board they have.
[[nodiscard]] std::string options_for(const Rules& rules);

/// Such as `moulin solve --db DIR`.
[[nodiscard]] std::string command_on(const std::string& subcommand,
                                     const std::filesystem::path& folder);

/// The command, with these rules piped to it as a board file.
[[nodiscard]] std::string with_board_piped(const Rules& rules, const std::string& command);

/// The command that solves the game of these rules in the folder, whatever its board.
[[nodiscard]] std::string command_to_solve(const Rules& rules, const std::filesystem::path& folder);

/// The command that solves the game of that database again, in a new folder beside it.
[[nodiscard]] std::string command_to_solve_anew(const std::filesystem::path& folder);

}  // namespace moulin::tools
