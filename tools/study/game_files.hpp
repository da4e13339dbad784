#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "records/record_reader.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// One game of the files that a user named.
struct FiledGame {
    std::string file;      ///< Fit to be printed.
    std::uint64_t number;  ///< Within the file, from 1.
    Record record;
    std::string fault;  ///< What is wrong after its last ply; empty if nothing is.
};

/// Reads files of games, and the folders that hold some. It reports each warning and fault on
/// standard error, and goes on.
class GameFiles {
public:
    struct Visitor {
        /// Gets each game as far as it is legal. An Error that it throws is that game's.
        std::function<void(FiledGame&)> take;
        /// Is told instead of a game that has no legal part, or for which `take` threw.
        std::function<void(const FiledGame&, const std::string& cause)> fail{};
        /// If this is true, no more is read.
        std::function<bool()> has_enough{};
    };

    /// `call` is what stands between the program and the rule options in a command that reads one
    /// file again, and `before_file` what follows them. The rules must outlive it.
    GameFiles(const Rules& rules, Notation notation, std::string call, std::string before_file = "")
        : rules_(rules),
          notation_(notation),
          call_(std::move(call)),
          before_file_(std::move(before_file)) {}

    /// Returns the status of the first fault.
    [[nodiscard]] Status read(const std::vector<std::string>& paths, const Visitor& visitor);

private:
    void read_folder(const std::filesystem::path& folder, const Visitor& visitor);
    /// Returns the error for a file with no game, if it has none.
    std::optional<InputError> read_file(const std::string& file, const Visitor& visitor);
    void hand_over(FiledGame game, bool has_content, const Visitor& visitor);
    [[nodiscard]] std::optional<std::string> other_call(const std::optional<Rules>& rules,
                                                        const std::string& file) const;
    void complain(Status status, std::string_view message);

    const Rules& rules_;
    Notation notation_;
    std::string call_;
    std::string before_file_;
    Status status_ = Status::success;
};

}  // namespace moulin::tools
