#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <random>
#include <utility>

#include "analysis/rating.hpp"
#include "db/storage/file.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "indexing/sector_graph.hpp"
#include "records/record_reader.hpp"
#include "tools/commands/commands.hpp"
#include "tools/engines/engine.hpp"
#include "tools/matches/entrant.hpp"
#include "tools/matches/save_schedule.hpp"
#include "tools/options/match_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/person.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;
using Kind = Contestant::Kind;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code unreadable;
    return fs::equivalent(a, b, unreadable);
}

bool is_taken(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(fs::symlink_status(path, unreadable));
}

Game load_game(const Rules& rules, const std::string& path) {
    RecordReader reader(rules, open_input(path));
    try {
        const std::optional<Record> record = reader.next();
        if (!record) throw InputError("holds no game");
        if (reader.next()) throw InputError("holds more than one game");
        SectorGraph(rules).check(record->start.position);
        return replay(rules, *record).game;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", printable(path), error.what()));
    }
}

std::string describe_hint(const Rules& rules, const Setup& setup, const RatedMove& best) {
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
    ConsoleGame(const RuleOptions& rule_options, const MatchOptions& options, const Game& game,
                std::vector<Entrant> entrants)
        : rule_options_(&rule_options),
          log_(options.engine_log()),
          entrants_(std::move(entrants)),
          contestants_{make_player_for(entrants_[0], options, game.rules()),
                       make_player_for(entrants_[1], options, game.rules())},
          match_(game, *contestants_[0], *contestants_[1], Clock(options.move_time()),
                 options.seed().value_or(std::random_device()())) {}

    /// Writes the record now, and again whenever the game changes.
    void save_as(const fs::path& file) {
        Record record = match_.record(entrants_[0].name, entrants_[1].name);
        add_event_tags(record, "Casual game");
        write_atomically(file, to_string(match_.game().rules().board, record));
        file_ = file;
        saved_plies_ = match_.game().moves().size();
        save_failed_ = false;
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

    /// Opened when first needed: two people can play without one.
    const Database& database() {
        if (!database_) database_ = rule_options_->open();
        return *database_;
    }

    std::unique_ptr<Contestant> make_player_for(const Entrant& entrant, const MatchOptions& options,
                                                const Rules& rules) {
        if (entrant.kind == Kind::level) return make_contestant(database(), entrant.level);
        if (entrant.kind == Kind::engine) {
            return make_engine(entrant.name, entrant.engine,
                               {rules, options.engine_time(), options.move_time(), &log_});
        }
        return make_person(
            entrant.name, console_,
            CasualCommands{[this](const std::optional<Move>& pending) { hint(pending); },
                           [this](std::string_view file) { save(file); }});
    }

    /// False if someone leaves first.
    bool play_to_the_end() {
        while (!match_.verdict()) {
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
        console_.say(describe(*match_.verdict()) + '.');
        return true;
    }

    /// After the end. True if the game is taken up again.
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
        const bool done = match_.take_back();
        console_.say(done ? "Taken back." : "There is nothing to take back.");
        update_record();
        return done;
    }

    void hint(const std::optional<Move>& pending) {
        Situation situation(match_.game());
        situation.pending = pending;
        const std::vector<RatedMove> rated =
            rate_moves(database(), situation, {.traps = true, .seed = std::nullopt});
        console_.say(describe_hint(situation.game.rules(), situation.setup(), rated.front()));
    }

    void save(std::string_view name) {
        fs::path file = name.empty() ? file_.value_or("game.pgn") : fs::path(name);
        for (int number = 2; name.empty() && !file_ && is_taken(file); ++number) {
            file = fmt::format("game-{}.pgn", number);
        }
        if (is_taken(file) && !(file_ && same_file(file, *file_))) {
            throw InputError(printable(name) + " is there already; choose another name");
        }
        save_as(file);
        console_.say(
            fmt::format("Saved in {}, which will follow the game.", printable(file.string())));
    }

    /// A full disk should not end a game.
    void update_record() {
        saved_plies_ = match_.game().moves().size();
        try {
            if (file_) save_as(*file_);
        } catch (const DatabaseError& error) {
            if (!std::exchange(save_failed_, true)) {
                console_.say(fmt::format("The game is not being saved: {}", explain(error)));
            }
        }
    }

    /// Says where the record is, or else prints the moves.
    void finish() {
        if (saved_plies_ != match_.game().moves().size()) update_record();
        if (file_ && !save_failed_) {
            return console_.say(fmt::format("The record is in {}.", printable(file_->string())));
        }
        std::string moves;
        for (const Move& move : match_.game().moves()) {
            moves += ' ' + to_string(match_.game().rules().board, move);
        }
        if (!moves.empty()) console_.say("Moves:" + moves);
    }

    const RuleOptions* rule_options_;
    std::optional<Database> database_;
    Console console_{stdout};
    EngineLog log_;
    std::vector<Entrant> entrants_;
    std::array<std::unique_ptr<Contestant>, 2> contestants_;
    Match match_;
    std::optional<fs::path> file_;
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
        rule_options.declare(command);
    }

    [[nodiscard]] std::vector<Entrant> entrants() const {
        const std::string first = white.value_or("person");
        const bool person = parse_entrant(first).kind == Kind::person;
        return parse_entrants({first, black.value_or(person ? "perfect" : "person")});
    }

    [[nodiscard]] Game game() const {
        if (load && options.start_given()) {
            throw InputError("--load goes with neither --position nor --first");
        }
        const Rules rules = rule_options.rules();
        Game begun = load ? load_game(rules, *load) : Game(rules, options.start(rules));
        try {
            play_moves(begun, moves);
        } catch (const InputError& error) {
            // The text alone: its arguments could lead to advice on options that `play` lacks.
            throw InputError(fmt::format("--moves: {}", error.what()));
        }
        return begun;
    }

    [[nodiscard]] Status run() const {
        if (save && is_taken(*save) && !(load && same_file(*load, *save))) {
            const bool can_load = !load && !options.start_given() && moves.empty();
            throw InputError(fmt::format(
                "{} is there already; choose another name{}", printable(*save),
                can_load ? fmt::format(", or add `--load {}` to go on with it", shell_path(*save))
                         : ""));
        }
        const Game begun = game();
        const StopSignals signals;
        ConsoleGame console_game(rule_options, options, begun, entrants());
        if (save) console_game.save_as(*save);
        return console_game.run();
    }
};

}  // namespace

void add_play(CommandLine& line) {
    line.add<Play>("play", "Play a game in the terminal");
}

}  // namespace moulin::tools
