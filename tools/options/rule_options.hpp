#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "db/database.hpp"
#include "game/options/board_file.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// `--db` and the options that choose the rules, which most subcommands share.
class RuleOptions {
public:
    void declare(Command& command);
    /// Selects a variant, as `--variant` does.
    void choose_variant(const std::string& name);
    /// Passes on `--max-stones`, which changes the size of a board that is too large.
    void limit_to_endgames(std::optional<int> stones) { endgame_stones_ = stones; }

    /// Whether `--db` or any rule was given.
    [[nodiscard]] bool given() const { return db_ || variant_ || board_ || !house_rules_.empty(); }
    /// The rules of the database that `--db` names, if there is one, else those of the options.
    /// Throws DatabaseError if an option contradicts that database, and InputError if one has no
    /// effect and no database has been solved with it.
    [[nodiscard]] Rules rules() const;
    /// The rules that the options give, whatever the folder holds.
    [[nodiscard]] Rules rules_from_options() const;
    [[nodiscard]] std::filesystem::path folder() const;
    /// The command that makes this database, fit to be pasted.
    [[nodiscard]] std::string solve_command() const;
    /// Throws DatabaseError; if there is no database, it names the command that makes one.
    [[nodiscard]] Database open(std::size_t cache_bytes = Database::default_cache_bytes) const;

private:
    /// The game of `--variant` or `--board`, before the house rules.
    [[nodiscard]] Rules game_in_place_of(Rules rules) const;
    /// The options and the board file's keys that have no effect, and what to do about them.
    [[nodiscard]] std::optional<std::string> idle_rules_message(const Rules& game,
                                                                Rules chosen) const;
    [[nodiscard]] const BoardFile& board_file() const;
    /// Throws the error again, with the remedy that these options call for.
    [[noreturn]] void advise(const DatabaseError& error) const;

    std::optional<std::string> db_;
    std::optional<std::string> variant_;
    std::optional<std::string> board_;
    std::optional<int> endgame_stones_;
    GivenRules house_rules_;
    /// The board file is read once, since it may be a pipe.
    mutable std::optional<BoardFile> board_file_;
};

}  // namespace moulin::tools
