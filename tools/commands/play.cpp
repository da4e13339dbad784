#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <random>
#include <utility>

#include "analysis/rating.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/matches/entrant.hpp"
#include "tools/matches/resumed_record.hpp"
#include "tools/matches/saved_game.hpp"
#include "tools/options/match_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/study/stated_database.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;
using Kind = Contestant::Kind;

/// The rules and the record, new or loaded, from which a game at the console starts.
struct Beginning {
    Rules rules;
    std::function<Database()> open_database;
    Record record;
};

Beginning load_game(const RuleOptions& options, const std::string& path) {
    ByteSource source = open_input(path);
    const std::optional<StatedDatabase> stated =
        options.given() ? std::nullopt
                        : std::optional(find_stated_database(source, Notation::automatic));
    const Rules rules = stated ? stated->rules : options.rules();
    try {
        return {rules, [&options, stated] { return stated ? stated->open() : options.open(); },
                read_only_game(rules, read_text(source, RecordReader::max_record_bytes))};
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", printable(path), error.what()));
    }
}

std::string describe_hint(const Database& database, const Situation& situation) {
    const Rules& rules = database.rules();
    const Setup setup = situation.setup();
    if (!database.is_solved(sector_of(setup.position))) {
        const auto [move, proved] =
            Player(database, Level::perfect, 0).choose(situation.game, situation.pending);
        return fmt::format(
            "Hint: {}, {}.", to_string(rules.board, setup, move),
            proved ? fmt::format("a {}", to_string(*proved)) : inexact_notice(database.folder()));
    }
    const RatedMove best = rate_moves(database, situation, {.traps = true}).front();
    const Evaluation& value = best.evaluation;
    std::string text = fmt::format("Hint: {}, a {}", to_string(rules.board, setup, best.move),
                                   to_string(value.outcome));
    if (value.distance) {
        text +=
            fmt::format(" ({} to {})", counted(*value.distance, "ply", "plies"),
                        rules.metric == Metric::end ? "the end" : distance_goal(setup.position));
    }
    if (best.forced) text += "; " + describe(*best.forced, value.outcome);
    for (const Reason reason : best.reasons) {
        text += fmt::format("; {}", describe(reason, value.outcome));
    }
    return text + '.';
}

/// One game at the console, from the first move until the players leave.
class ConsoleGame {
public:
    /// `situation` is the end of the beginning's record, or comes later in that game.
    ConsoleGame(Beginning beginning, const Situation& situation, const MatchOptions& options,
                std::vector<Entrant> entrants)
        : beginning_(std::move(beginning)),
          log_(options.engine_log()),
          entrants_(std::move(entrants)),
          contestants_(make_contestants(
              entrants_, [this] { return database(); },
              {beginning_.rules, options.engine_time(), options.move_time(), &log_}, console_,
              CasualCommands{std::bind_front(&ConsoleGame::hint, this),
                             std::bind_front(&ConsoleGame::save, this)})),
          match_(situation, *contestants_[0], *contestants_[1], Clock(options.move_time()),
                 options.seed().value_or(std::random_device()()), beginning_.record.start.pending),
          // Two programs cannot type undo, so they play on.
          ended_in_record_(has_person() && has_recorded_result()) {}

    /// Writes the record now, and again whenever the game changes.
    void save_as(const fs::path& file, IfExists if_exists) {
        const std::string text = to_string(beginning_.rules.board, record());
        write_file(file, text, if_exists);
        file_.emplace(file, text);
        saved_plies_ = match_.game().moves().size();
        save_failed_ = false;
    }

    /// The same for the file that was loaded, which is left alone for as long as it holds the game.
    void save_back(const fs::path& file, bool holds_game) {
        const std::string text = to_string(beginning_.rules.board, record());
        file_.emplace(file, holds_game ? text : "");
        file_->update(text);
        ended_in_record_ = has_recorded_result();
    }

    [[nodiscard]] Status run() {
        console_.say(fmt::format("{} (White) against {} (Black).{}", entrants_[0].name,
                                 entrants_[1].name, has_person() ? " Type a move, or help." : ""));
        try {
            while (play_to_the_end() && has_person() && prompt_after_the_end()) {
            }
        } catch (const Stopped&) {
            console_.say("");
        } catch (const Error&) {
            finish();
            throw;
        }
        finish();
        if (console_.write_failure()) throw OutputError(console_.write_failure());
        return save_failed_ || log_.failed() ? Status::data_fault : Status::success;
    }

private:
    [[nodiscard]] bool has_person() const {
        return entrants_[0].kind == Kind::person || entrants_[1].kind == Kind::person;
    }

    [[nodiscard]] Record record() const {
        Record record = continued(beginning_.rules.board, beginning_.record,
                                  match_.record(entrants_[0].name, entrants_[1].name));
        state_entrants(record, entrants_);
        return record;
    }

    /// Whether the record gives a result that the board does not show, such as a resignation.
    [[nodiscard]] bool has_recorded_result() const {
        return !match_.verdict() && record().result != "*";
    }

    [[nodiscard]] std::string describe_end() const {
        if (!ended_in_record_) return describe(*match_.verdict());
        const Record& record = beginning_.record;
        const std::optional<Forfeit> forfeit = record.forfeit();
        return forfeit ? describe(*forfeit, record.forfeiting_side(), "")
                       : "The record ends with the result " + record.result;
    }

    /// Opened when first needed: two people can play without one.
    const Database& database() {
        if (!database_) database_ = beginning_.open_database();
        return *database_;
    }

    /// Returns false if a player leaves before the game ends.
    bool play_to_the_end() {
        while (!ended_in_record_ && !match_.verdict()) {
            throw_if_stopped();
            const std::size_t plies = match_.game().moves().size();
            const std::optional<Request> request = match_.play_turn();
            if (request == Request::adjourn) return false;
            if (request == Request::take_back) take_back();
            if (match_.game().moves().size() > plies) console_.announce(match_.game());
            if (match_.verdict() || save_is_due(match_.game().moves().size(), saved_plies_,
                                                has_person() && console_.interactive())) {
                update_record();
            }
        }
        console_.show(match_.game().rules(), {match_.game().position(), std::nullopt});
        console_.say(describe_end() +
                     (ended_in_record_ && has_person() ? ". Type undo to play on." : "."));
        return true;
    }

    /// Prompts once the game is over. Returns true if the player resumes it.
    bool prompt_after_the_end() {
        for (;;) {
            try {
                const std::optional<std::string> line = console_.ask("save, undo or quit>");
                if (!line) return false;
                std::string_view rest = *line;
                const std::string word = to_lower(take_word(rest));
                if (word == "quit" || word == "exit") return false;
                if (word == "save") save(trim(rest));
                if (word == "undo" && take_back()) return true;
            } catch (const Error& error) {
                console_.say(explain(error));
            }
        }
    }

    bool take_back() {
        const bool done = std::exchange(ended_in_record_, false) || match_.take_back();
        console_.say(done ? "Taken back." : "There is nothing to take back.");
        if (done && file_ && match_.game().moves().empty() && !record().moves.empty()) {
            console_.say("The record keeps its moves until a first one is played.");
        }
        update_record();
        return done;
    }

    void hint(const std::optional<Move>& pending) {
        Situation situation(match_.game());
        situation.pending = pending;
        console_.say(describe_hint(database(), situation));
    }

    void save(std::string_view name) {
        fs::path file = name.empty() ? fs::path("game.pgn") : fs::path(name);
        if (file_ && (name.empty() || same_file(file, file_->path()))) {
            file_->update(to_string(beginning_.rules.board, record()));
            save_failed_ = false;
        } else {
            std::error_code unknown;
            for (int number = 2; name.empty() && fs::exists(file, unknown); ++number) {
                file = fmt::format("game-{}.pgn", number);
            }
            refuse_database_file(file);
            save_as(file, IfExists::refuse);
        }
        console_.say(fmt::format("Saved in {}, which will follow the game.",
                                 printable(file_->path().string())));
    }

    /// Saves the record. A failure is only reported, since a full disk should not end a game.
    void update_record() {
        saved_plies_ = match_.game().moves().size();
        try {
            if (file_) file_->update(to_string(beginning_.rules.board, record()));
            save_failed_ = false;
        } catch (const Error& error) {
            if (!std::exchange(save_failed_, true)) {
                console_.say(fmt::format("The game is not being saved: {}", explain(error)));
            }
        }
    }

    /// Says where the record is, or else prints the moves.
    void finish() {
        if (saved_plies_ != match_.game().moves().size()) update_record();
        if (file_ && !save_failed_) {
            return console_.say(
                fmt::format("The record is in {}.", printable(file_->path().string())));
        }
        const std::string moves = to_string(beginning_.rules.board, match_.game().moves());
        if (!moves.empty()) console_.say("Moves: " + moves);
    }

    Beginning beginning_;
    std::optional<Database> database_;
    Console console_{stdout};
    EngineLog log_;
    std::vector<Entrant> entrants_;
    Contestants contestants_;
    Match match_;
    bool ended_in_record_;  ///< Until `undo` sets the recorded result aside.
    std::optional<SavedGame> file_;
    std::size_t saved_plies_ = 0;  ///< At the last attempt to write it.
    bool save_failed_ = false;
};

struct Play {
    RuleOptions rule_options;
    MatchOptions options;
    std::optional<std::string> white;
    std::optional<std::string> black;
    std::string moves;
    std::optional<std::string> load;
    std::optional<std::string> save;
    bool force = false;

    void declare(Command& command) {
        command.option("--white", "PLAYER", white,
                       "person, beginner, easy, medium, hard, perfect or uci:COMMAND, with NAME= "
                       "in front if you like (default: person)");
        command.option("--black", "PLAYER", black,
                       "The same (default: perfect against a person, else person)");
        options.declare(command, "none");
        command.option("--moves", "MOVES", moves, "Plays these first");
        command.option("--load", "FILE", load, "Goes on with a recorded game");
        command.option("--save", "FILE", save, "Writes the record after every move");
        command.flag("--force", force, "Lets --save replace a file that exists");
        rule_options.declare(command);
    }

    [[nodiscard]] Beginning beginning() const {
        if (load && options.start_given()) {
            throw InputError("--load goes with neither --position nor --first");
        }
        if (load) return load_game(rule_options, *load);
        const Rules rules = rule_options.rules();
        return {rules, [this] { return rule_options.open(); },
                new_record("Casual game", options.start(rules))};
    }

    [[nodiscard]] Situation after_moves(const Beginning& begun) const {
        Situation situation = replay(begun.rules, begun.record);
        try {
            play_moves(situation, moves);
        } catch (const InputError& error) {
            // The text alone: its arguments could lead to advice on options that `play` lacks.
            throw InputError(fmt::format("--moves: {}", error.what()));
        }
        return situation;
    }

    /// Throws InputError unless `--save` names a file that may be written anew.
    void check_new_file() const {
        refuse_database_file(*save);
        const auto whole = [](const fs::path& path) {
            return fs::weakly_canonical(fs::absolute(path));
        };
        if (options.engine_log() && whole(*options.engine_log()) == whole(*save)) {
            throw InputError("--save and --engine-log name the same file");
        }
        if (force) return;
        std::string remedy = ", or add --force to replace it";
        if (!load && !options.start_given() && moves.empty()) {
            remedy += fmt::format(", or `--load {}` to go on with it", shell_path(*save));
        }
        refuse_existing(*save, remedy);
    }

    [[nodiscard]] Status run() const {
        if (force && !save) throw InputError("--force needs --save");
        const bool saves_back = save && load && same_file(*load, *save);
        if (save && !saves_back) check_new_file();
        const Beginning begun = beginning();
        const Situation situation = after_moves(begun);
        const std::vector<Entrant> entrants = entrants_for(begun.record, white, black);
        options.refuse_idle_options(entrants);
        const StopSignals signals;
        ConsoleGame game(begun, situation, options, entrants);
        if (saves_back) {
            game.save_back(*save, moves.empty());
        } else if (save) {
            game.save_as(*save, force ? IfExists::replace : IfExists::refuse);
        }
        return game.run();
    }
};

}  // namespace

void add_play(CommandLine& line) {
    line.add<Play>("play", "Play a game in the terminal");
}

}  // namespace moulin::tools
