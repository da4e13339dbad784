#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "records/record_reader.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/study/stated_database.hpp"
#include "tools/terminal/progress_display.hpp"

namespace moulin::tools {

/// Many games pass through the same blocks, and decoding those is most of the work.
inline constexpr std::size_t many_games_cache_bytes = std::size_t{256} << 20;

/// One game of the files that a user named.
struct FiledGame {
    std::string file;      ///< Fit to be printed.
    std::uint64_t number;  ///< Within the file, from 1.
    Record record;
    std::string fault;  ///< What is wrong after its last ply; empty if nothing is.
};

/// Reads files of games and the folders that hold some, each file once. It reports each warning and
/// fault on standard error, and goes on.
///
/// The options choose the database. If none is given, each file is read under the rules that its
/// first game states, and their database is opened once there is a move to review.
class GameFiles {
public:
    struct Visitor {
        /// Gets each game as far as it is legal. An Error that it throws is that game's.
        std::function<void(const Database&, FiledGame&)> take;
        /// If this is set, the first database that opens serves for all. It is handed over here
        /// before any game, and lives as long as the GameFiles.
        std::function<void(const Database&)> begin{};
        /// Called for a game that has no legal part, or for which `take` threw.
        std::function<void(const FiledGame&, const std::string& cause)> fail{};
        /// Reading stops once this returns true.
        std::function<bool()> has_enough{};
    };

    /// `call` is what stands between the program and the rule options in a command that reads one
    /// file again, and `before_file` what follows them. The options must outlive it.
    GameFiles(const RuleOptions& options, Notation notation, std::string call,
              std::string before_file = "", std::size_t cache_bytes = Database::default_cache_bytes)
        : options_(&options),
          notation_(notation),
          call_(std::move(call)),
          before_file_(std::move(before_file)),
          cache_bytes_(cache_bytes) {}

    /// Returns the status of the first fault. Throws DatabaseError if the options choose a database
    /// that cannot be opened.
    [[nodiscard]] Status read(const std::vector<std::string>& paths, const Visitor& visitor);

    /// Counts the games until `read` returns. A visitor that prints must tell it first.
    [[nodiscard]] ProgressDisplay& display() { return display_; }

private:
    /// False if it cannot be opened, which is reported as the fault of that game.
    bool open(const StatedDatabase& stated, const FiledGame& game);
    void read_folder(const std::filesystem::path& folder);
    /// Returns the error for a file with no game, if it has none.
    std::optional<InputError> read_file(const std::string& file);
    void hand_over(FiledGame game, bool has_content);
    [[nodiscard]] std::optional<std::string> other_call(const ReadGame& game,
                                                        const std::string& file) const;
    void complain(Status status, std::string_view message);

    const RuleOptions* options_;
    Notation notation_;
    std::string call_;
    std::string before_file_;
    std::size_t cache_bytes_;
    Visitor visitor_;
    std::optional<Database> database_;
    std::set<std::optional<std::pair<dev_t, ino_t>>> read_;  ///< The files, by device and inode.
    std::set<std::string> reported_;                         ///< Why databases could not be opened.
    Status status_ = Status::success;
    ProgressDisplay display_{"games read"};
};

}  // namespace moulin::tools
