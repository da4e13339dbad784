#include "tools/study/game_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "game/words.hpp"
#include "tools/matches/tournament_folder.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;

/// Skips JSON files, which may be our own reviews and puzzles, and would pass for games.
bool may_hold_games(const fs::path& file) {
    return is_one_of(to_lower(file.extension().string()), {"", ".pgn", ".txt"});
}

/// The files under a folder, sorted by name, without hidden ones.
std::vector<fs::path> files_below(const fs::path& folder) {
    std::vector<fs::path> files;
    try {
        for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_symlink() || !entry->is_directory()) {
                files.push_back(entry->path());
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(fmt::format("{}: cannot be read: {}", printable(folder.string()),
                                     error.code().message()));
    }
    std::sort(files.begin(), files.end());
    return files;
}

/// What tells a file from others, whatever it is called; none if it is not there.
std::optional<std::pair<dev_t, ino_t>> identity_of(const std::string& path) {
    struct stat file {};
    const int failure = path == "-" ? ::fstat(STDIN_FILENO, &file) : ::stat(path.c_str(), &file);
    if (failure != 0) return std::nullopt;
    return std::pair(file.st_dev, file.st_ino);
}

}  // namespace

Status GameFiles::read(const std::vector<std::string>& paths, const Visitor& visitor) {
    visitor_ = visitor;
    if (options_->given()) {
        database_ = options_->open(cache_bytes_);
        if (visitor_.begin) visitor_.begin(*database_);
    }
    for (const std::string& path : paths) {
        if (read_.contains(identity_of(path))) continue;
        try {
            if (std::error_code unknown; path != "-" && fs::is_directory(path, unknown)) {
                read_folder(path);
            } else if (const std::optional<InputError> no_game = read_file(path)) {
                complain(Status::wrong_call, no_game->what());
            }
        } catch (const InputError& error) {
            complain(Status::wrong_call, error.what());
        }
    }
    display_.end();
    return status_;
}

bool GameFiles::open(const StatedDatabase& stated, const FiledGame& game) {
    if (database_ && database_->rules() == stated.rules) return true;
    try {
        database_ = stated.open(cache_bytes_);
    } catch (const DatabaseError& error) {
        const std::string cause = explain(error);
        if (visitor_.fail) visitor_.fail(game, cause);
        if (reported_.insert(cause).second) complain(Status::data_fault, game.file + ": " + cause);
        return false;
    }
    if (visitor_.begin) visitor_.begin(*database_);
    return true;
}

void GameFiles::read_folder(const fs::path& folder) {
    bool has_games = false;
    std::vector<std::string> left_out;
    for (const fs::path& file : files_below(folder)) {
        if (is_own_output(file.string()) || is_tournament_file(file)) continue;
        if (read_.contains(identity_of(file.string()))) {
            has_games = true;
            continue;
        }
        std::error_code unknown;
        try {
            // Opening a pipe would wait for ever.
            if (!may_hold_games(file) || !fs::is_regular_file(file, unknown) ||
                read_file(file.string())) {
                left_out.push_back(printable(file.lexically_relative(folder).string()));
            } else {
                has_games = true;
            }
        } catch (const InputError& error) {
            complain(Status::wrong_call, error.what());
        }
    }
    const std::string name = printable(folder.string());
    if (const std::ptrdiff_t count = std::ssize(left_out); count > 0) {
        constexpr std::ptrdiff_t most_named = 5;
        left_out.resize(std::min(count, most_named));
        if (count > most_named) left_out.emplace_back("…");
        print_message(
            fmt::format("{}: warning: left out {}, for only files named .pgn or .txt that hold "
                        "games are read: {}",
                        name, counted(count, "entry", "entries"), fmt::join(left_out, ", ")));
    }
    if (!has_games) throw InputError(name + ": no game found in this folder");
}

std::optional<InputError> GameFiles::read_file(const std::string& file) {
    const std::string name = file == "-" ? "standard input" : printable(file);
    // A file that is also our output would grow for as long as it is read.
    if (file != "-" && is_own_output(file)) {
        throw InputError(name + ": the output goes to this file too; send it to another");
    }
    if (file == "-" && ::isatty(STDIN_FILENO) != 0) display_.end();  // Someone is typing there.
    ByteSource text = open_input(file);
    const bool is_chosen = options_->given() || (database_ && visitor_.begin);
    const std::optional<StatedDatabase> stated =
        is_chosen ? std::nullopt : std::optional(find_stated_database(text, notation_));
    RecordReader reader(stated ? stated->rules : database_->rules(), std::move(text), notation_);
    bool warned_of_flying = false;
    // Flushed so that each game reaches a pipe at once.
    for (; !visitor_.has_enough || !visitor_.has_enough(); flush_output()) {
        std::optional<ReadGame> game = reader.read();
        for (const InputError& warning : reader.warnings()) {
            print_message(fmt::format("{}: warning: {}", name, warning.what()));
        }
        if (!game && reader.game_number() == 0) return reader.no_game().at(name);
        if (!game) break;
        std::string fault;
        if (game->fault) {
            const std::optional<std::string> remedy = other_call(*game, file);
            fault = name + ": " + (remedy ? game->fault->what() + *remedy : explain(*game->fault));
        } else if (game->stated_rules && !std::exchange(warned_of_flying, true)) {
            print_message(fmt::format(
                "{}: warning: game {}: Sanmill lets no side fly with stones in hand, but the "
                "rules in use do, so some values may differ from those of its game{}",
                name, reader.game_number(), other_call(*game, file).value_or("")));
        }
        const bool has_content = game->has_content();
        FiledGame filed{name, reader.game_number(), std::move(game->record), fault};
        if (has_content && stated && !open(*stated, filed)) break;
        hand_over(std::move(filed), has_content);
    }
    if (const auto identity = identity_of(file)) read_.insert(identity);
    return std::nullopt;
}

void GameFiles::hand_over(FiledGame game, bool has_content) {
    std::string failure;
    Status status = Status::wrong_call;
    try {
        if (has_content) visitor_.take(*database_, game);
    } catch (const Error& error) {
        failure = fmt::format("{}: game {}: {}", game.file, game.number, explain(error));
        if (dynamic_cast<const DatabaseError*>(&error) != nullptr) status = Status::data_fault;
    }
    display_.add();
    if (visitor_.fail && (!has_content || !failure.empty())) {
        visitor_.fail(game, game.fault.empty() ? failure : game.fault);
    }
    if (!game.fault.empty()) complain(Status::wrong_call, game.fault);
    if (!failure.empty()) complain(status, failure);
}

/// The end of a message, with the call that reads the file under the game's own rules. None if it
/// has no others than those in use, or no options can name them.
std::optional<std::string> GameFiles::other_call(const ReadGame& game,
                                                 const std::string& file) const {
    auto options = game.stated_rules ? shortest_options_for(*game.stated_rules) : std::nullopt;
    if (!options) return std::nullopt;
    if (notation_ != Notation::automatic) (*options += " --notation ") += to_string(notation_);
    return fmt::format("; review it with `{} {}{} {}{}`", program(), call_, *options, before_file_,
                       file == "-" ? file : shell_path(file));
}

void GameFiles::complain(Status status, std::string_view message) {
    flush_output();
    print_message(message);
    if (status_ == Status::success) status_ = status;
}

}  // namespace moulin::tools
