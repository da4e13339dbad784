#include "tools/study/game_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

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
    const std::string extension = to_lower(file.extension().string());
    return extension.empty() || extension == ".pgn" || extension == ".txt";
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

bool is_enough(const GameFiles::Visitor& visitor) {
    return visitor.has_enough && visitor.has_enough();
}

}  // namespace

Status GameFiles::read(const std::vector<std::string>& paths, const Visitor& visitor) {
    if (options_->given()) {
        database_ = options_->open(cache_bytes_);
        if (visitor.begin) visitor.begin(*database_);
    }
    for (const std::string& path : paths) {
        if (was_read(path)) continue;
        try {
            if (std::error_code unknown; path != "-" && fs::is_directory(path, unknown)) {
                read_folder(path, visitor);
            } else if (const std::optional<InputError> no_game = read_file(path, visitor)) {
                complain(Status::wrong_call, no_game->what());
            }
        } catch (const InputError& error) {
            complain(Status::wrong_call, error.what());
        }
    }
    display_.end();
    return status_;
}

std::optional<GameFiles::FileId> GameFiles::identify(const std::string& path) {
    struct stat file {};
    const int failure = path == "-" ? ::fstat(STDIN_FILENO, &file) : ::stat(path.c_str(), &file);
    if (failure != 0) return std::nullopt;
    return FileId(file.st_dev, file.st_ino);
}

bool GameFiles::was_read(const std::string& path) const {
    const std::optional<FileId> id = identify(path);
    return id && read_.contains(*id);
}

bool GameFiles::open(const StatedDatabase& stated, const FiledGame& game, const Visitor& visitor) {
    if (database_ && database_->rules() == stated.rules) return true;
    try {
        database_ = stated.open(cache_bytes_);
    } catch (const DatabaseError& error) {
        const std::string cause = explain(error);
        if (visitor.fail) visitor.fail(game, cause);
        if (reported_.insert(cause).second) complain(Status::data_fault, game.file + ": " + cause);
        return false;
    }
    if (visitor.begin) visitor.begin(*database_);
    return true;
}

void GameFiles::read_folder(const fs::path& folder, const Visitor& visitor) {
    bool has_games = false;
    std::vector<fs::path> left_out;
    for (const fs::path& file : files_below(folder)) {
        if (is_own_output(file.string()) || is_tournament_file(file)) continue;
        if (was_read(file.string())) {
            has_games = true;
            continue;
        }
        std::error_code unknown;
        try {
            // Opening a pipe would wait for ever.
            if (!may_hold_games(file) || !fs::is_regular_file(file, unknown) ||
                read_file(file.string(), visitor)) {
                left_out.push_back(file);
            } else {
                has_games = true;
            }
        } catch (const InputError& error) {
            complain(Status::wrong_call, error.what());
        }
    }
    constexpr std::size_t most_named = 5;
    std::string names;
    for (std::size_t i = 0; i < std::min(left_out.size(), most_named); ++i) {
        names += (i > 0 ? ", " : "") + printable(left_out[i].lexically_relative(folder).string());
    }
    const std::string name = printable(folder.string());
    if (!left_out.empty()) {
        print_message(
            fmt::format("{}: warning: left out {}, for only files named .pgn or .txt that hold "
                        "games are read: {}{}",
                        name, counted(std::ssize(left_out), "entry", "entries"), names,
                        left_out.size() > most_named ? ", …" : ""));
    }
    if (!has_games) throw InputError(name + ": no game found in this folder");
}

std::optional<InputError> GameFiles::read_file(const std::string& file, const Visitor& visitor) {
    const std::string name = file == "-" ? "standard input" : printable(file);
    // A file that is also our output would grow for as long as it is read.
    if (file != "-" && is_own_output(file)) {
        throw InputError(name + ": the output goes to this file too; send it to another");
    }
    if (file == "-" && ::isatty(STDIN_FILENO) != 0) display_.end();  // Someone is typing there.
    ByteSource text = open_input(file);
    const bool is_chosen = options_->given() || (database_ && visitor.begin);
    const std::optional<StatedDatabase> stated =
        is_chosen ? std::nullopt : std::optional(find_stated_database(text, notation_));
    RecordReader reader(stated ? stated->rules : database_->rules(), std::move(text), notation_);
    bool warned_of_flying = false;
    // Flushed so that each game reaches a pipe at once.
    for (; !is_enough(visitor); flush_output()) {
        std::optional<ReadGame> game = reader.read();
        for (const InputError& warning : reader.warnings()) {
            print_message(fmt::format("{}: warning: {}", name, warning.what()));
        }
        if (!game && reader.game_number() == 0) return reader.no_game().at(name);
        if (!game) break;
        if (game->exact_rules && !std::exchange(warned_of_flying, true)) {
            print_message(fmt::format(
                "{}: warning: game {}: Sanmill lets no side fly with stones in hand, but the "
                "rules in use do, so some values may differ from those of its game{}",
                name, reader.game_number(), other_call(game->exact_rules, file).value_or("")));
        }
        std::string fault;
        if (game->fault) {
            const std::optional<std::string> remedy = other_call(game->stated_rules, file);
            fault = name + ": " + (remedy ? game->fault->what() + *remedy : explain(*game->fault));
        }
        const bool has_content = game->has_content();
        FiledGame filed{name, reader.game_number(), std::move(game->record), fault};
        if (has_content && stated && !open(*stated, filed, visitor)) break;
        hand_over(std::move(filed), has_content, visitor);
    }
    if (const std::optional<FileId> id = identify(file)) read_.insert(*id);
    return std::nullopt;
}

void GameFiles::hand_over(FiledGame game, bool has_content, const Visitor& visitor) {
    std::string failure;
    Status status = Status::wrong_call;
    try {
        if (has_content) visitor.take(*database_, game);
    } catch (const Error& error) {
        failure = fmt::format("{}: game {}: {}", game.file, game.number, explain(error));
        if (dynamic_cast<const DatabaseError*>(&error) != nullptr) status = Status::data_fault;
    }
    display_.add();
    if (visitor.fail && (!has_content || !failure.empty())) {
        visitor.fail(game, game.fault.empty() ? failure : game.fault);
    }
    if (!game.fault.empty()) complain(Status::wrong_call, game.fault);
    if (!failure.empty()) complain(status, failure);
}

/// The end of a message, with the call that reads the file under other rules. None if there are no
/// such rules, or no options can name them.
std::optional<std::string> GameFiles::other_call(const std::optional<Rules>& rules,
                                                 const std::string& file) const {
    auto options = rules ? shortest_options_for(*rules) : std::nullopt;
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
