#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <utility>

#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/matches/referee.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/study/stated_database.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

namespace fs = std::filesystem;

std::string describe_hint(const Database& database, const Game& game,
                          const std::optional<Move>& pending) {
    const Rules& rules = database.rules();
    Situation situation(game);
    situation.pending = pending;
    const auto hint = [&](const Move& move, const std::string& value) {
        return fmt::format("Hint: {}, {}.", to_string(rules.board, situation.setup(), move), value);
    };
    if (!database.is_solved(sector_of(game.position()))) {
        const auto [move, proved] = Player(database, Level::perfect, 0).choose(game, pending);
        if (!proved) return hint(move, inexact_notice(database.folder()));
        return hint(move, fmt::format("a {}", to_string(*proved)));
    }
    const RatedMove best = rate_moves(database, situation, {.traps = true}).front();
    const auto& [outcome, distance, spoilt] = best.evaluation;
    std::string text = fmt::format("a {}", to_string(outcome));
    if (distance) {
        const auto goal = rules.metric == Metric::end ? "the end" : distance_goal(game.position());
        text += fmt::format(" ({} to {})", counted(*distance, "ply", "plies"), goal);
    }
    if (best.forced) text += "; " + describe(*best.forced, outcome);
    for (const Reason reason : best.reasons) text += fmt::format("; {}", describe(reason, outcome));
    return hint(best.move, text);
}

/// The file that follows a game. It stays as it is until the record changes.
struct SavedGame {
    fs::path path;
    std::string record;           ///< What the file holds already, perhaps in another notation.
    std::string bytes = found();  ///< The same as it stands there.

    [[nodiscard]] std::string found() const {
        std::ifstream file(path, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    /// Throws as OutputFile does, and writes nothing if something else has changed the file.
    void update(const std::string& text) {
        OutputFile file(path, IfExists::replace);  // Its lock covers the comparison.
        const std::string now = found();
        if (!now.empty() && now != bytes) {
            throw DatabaseError(Fault::busy, path,
                                "something else has changed it; type save and another file's name");
        }
        if (!now.empty() && text == record) return;
        file.write(text);
        file.commit();
        record = bytes = text;
    }
};

/// One game at the console, from the first move until the players leave.
struct ConsoleGame {
    Console& console;
    Referee& referee;
    const std::vector<Entrant>& entrants;
    Match match;
    /// Whether the record gives a result that the board does not show, such as a resignation,
    /// until `undo` sets it aside.
    bool ended_in_record = !match.verdict() && match.record().result != "*";
    std::optional<SavedGame> file{};
    bool save_failed = false;

    [[nodiscard]] std::string record_text() const {
        Record record = match.record();
        state_entrants(record, entrants);
        return to_string(match.game().rules().board, record);
    }

    /// Writes the record now, and again whenever the game changes.
    void save_as(const fs::path& path, IfExists if_exists) {
        const std::string text = record_text();
        write_file(path, text, if_exists);
        file = SavedGame{path, text};
    }

    [[nodiscard]] Status run() {
        console.say(fmt::format("{} (White) against {} (Black).{}", entrants[0].name,
                                entrants[1].name,
                                referee.has_person() ? " Type a move, or help." : ""));
        try {
            play_to_the_end();
            while (referee.has_person() && prompt_after_the_end()) play_to_the_end();
        } catch (const Adjourned&) {
            // The prompt's line has been ended, as it has not after a signal.
        } catch (const Stopped&) {
            console.say("");
        } catch (const Error&) {
            take_leave();
            throw;
        }
        take_leave();
        if (console.write_failure()) throw OutputError(console.write_failure());
        return save_failed || referee.log_failed() ? Status::data_fault : Status::success;
    }

    void play_to_the_end() {
        if (!ended_in_record) {
            referee.play_aloud(match, std::bind_front(&ConsoleGame::update_record, this),
                               std::bind_front(&ConsoleGame::obey, this));
        }
        console.show(match.game().rules(), {match.game().position(), std::nullopt});
        if (!ended_in_record) return console.say(describe(*match.verdict()) + '.');
        const std::optional<Forfeit> forfeit = match.earlier.forfeit();
        const std::string end = forfeit ? describe(*forfeit, match.earlier.forfeiting_side(), "")
                                        : "The record ends with the result " + match.earlier.result;
        console.say(end + (referee.has_person() ? ". Type undo to play on." : "."));
    }

    /// Returns true if the player resumes the game.
    bool prompt_after_the_end() {
        for (;;) {
            try {
                const std::string line = console.ask("save, undo or quit>");
                std::string_view rest = line;
                const std::string word = to_lower(take_word(rest));
                if (word == "quit" || word == "exit") return false;
                if (word != "hint" && obey(word, trim(rest), std::nullopt)) return true;
            } catch (const Error& error) {
                console.say(explain(error));
            }
        }
    }

    /// The `CasualCommands`.
    bool obey(std::string_view word, std::string_view name, const std::optional<Move>& pending) {
        if (word == "hint") console.say(describe_hint(referee.database(), match.game(), pending));
        if (word == "save") save(name);
        return word == "undo" && take_back();
    }

    bool take_back() {
        const bool done = std::exchange(ended_in_record, false) ||
                          match.take_back(std::bind_front(&Referee::is_person, &referee));
        console.say(done ? "Taken back." : "There is nothing to take back.");
        if (done && file && match.game().moves().empty() && !match.record().moves.empty()) {
            console.say("The record keeps its moves until a first one is played.");
        }
        update_record();
        return done;
    }

    void save(std::string_view name) {
        fs::path path = name.empty() ? "game.pgn" : name;
        if (file && (name.empty() || same_file(path, file->path))) {
            file->update(record_text());
        } else {
            std::error_code unknown;
            for (int number = 2; name.empty() && fs::exists(path, unknown); ++number) {
                path = fmt::format("game-{}.pgn", number);
            }
            refuse_database_file(path);
            save_as(path, IfExists::refuse);
        }
        save_failed = false;
        console.say(fmt::format("Saved in {}, which will follow the game.",
                                printable(file->path.string())));
    }

    /// A failure is only reported, since a full disk should not end a game.
    void update_record() {
        try {
            if (file) file->update(record_text());
            save_failed = false;
        } catch (const Error& error) {
            if (std::exchange(save_failed, true)) return;
            console.say("The game is not being saved: " + explain(error));
        }
    }

    /// Says where the record is, or else prints the moves.
    void take_leave() {
        if (file && !save_failed) {
            console.say(fmt::format("The record is in {}.", printable(file->path.string())));
        } else if (!match.game().moves().empty()) {
            console.say("Moves: " + to_string(match.game().rules().board, match.game().moves()));
        }
    }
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
        options.declare(command);
        command.option("--moves", "MOVES", moves, "Plays these first");
        command.option("--load", "FILE", load, "Goes on with a recorded game");
        command.option("--save", "FILE", save, "Writes the record after every move");
        command.flag("--force", force, "Lets --save replace a file that exists");
        rule_options.declare(command);
    }

    /// The one game of `--load`. Any remark below its result joins its last comment.
    [[nodiscard]] Record read_game(const Rules& rules, const ByteSource& source) const try {
        const std::string text = read_text(source, RecordReader::max_record_bytes);
        // The reader asks for no line past a game's result, so what is left stood below it.
        std::string_view left = text;
        RecordReader reader(rules, [&left](std::span<char> buffer) {
            const std::size_t line = std::min(left.find('\n'), buffer.size() - 1) + 1;
            const std::size_t count = left.copy(buffer.data(), line);
            left.remove_prefix(count);
            return count;
        });
        std::optional<Record> record = reader.next();
        if (!record) throw InputError("holds no game");
        record->add_comment(trim(left));
        if (reader.next()) throw InputError("holds more than one game");
        SectorGraph(rules).check(record->start.position);
        return *record;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", printable(*load), error.what()));
    }

    [[nodiscard]] Match after_moves(const Rules& rules, const Record& record) const {
        Match match{record, replay(rules, record), options.move_time};
        try {
            play_moves(match.situation, moves);
        } catch (const InputError& error) {
            // The text alone: its arguments could lead to advice on options that `play` lacks.
            throw InputError(fmt::format("--moves: {}", error.what()));
        }
        return match;
    }

    /// Throws InputError unless `--save` names a file that may be written anew.
    void check_new_file() const {
        refuse_database_file(*save);
        const auto whole = [](const fs::path& path) {
            return fs::weakly_canonical(fs::absolute(path));
        };
        if (options.engine_log && whole(*options.engine_log) == whole(*save)) {
            throw InputError("--save and --engine-log name the same file");
        }
        std::string remedy = ", or add --force to replace it";
        if (!load && !options.start_given() && moves.empty()) {
            remedy += fmt::format(", or `--load {}` to go on with it", shell_path(*save));
        }
        if (!force) refuse_existing(*save, remedy);
    }

    [[nodiscard]] Status run() const {
        if (force && !save) throw InputError("--force needs --save");
        const bool saves_back = save && load && same_file(*load, *save);
        if (save && !saves_back) check_new_file();
        if (load && options.start_given()) {
            throw InputError("--load goes with neither --position nor --first");
        }
        ByteSource source = load ? open_input(*load) : nullptr;
        std::optional<StatedDatabase> stated;
        if (load && !rule_options.given())
            stated = find_stated_database(source, Notation::automatic);
        const Rules rules = stated ? stated->rules : rule_options.rules();
        Match match = after_moves(rules, load ? read_game(rules, source)
                                              : new_record("Casual game", options.start(rules)));
        const std::vector<Entrant> entrants = entrants_for(match.earlier, white, black);
        options.refuse_idle_options(entrants);
        match.earlier.set_tag("White", entrants[0].name);
        match.earlier.set_tag("Black", entrants[1].name);

        Console console(stdout);
        Referee referee(rules, entrants, options, console,
                        [&] { return stated ? stated->open() : rule_options.open(); });
        referee.seat({.white = 0, .black = 1}, options.seed.value_or(std::random_device()()));
        ConsoleGame game{console, referee, entrants, std::move(match)};
        // Two programs cannot type undo, so they play on, unless that would change the file.
        if (!referee.has_person() && !saves_back) game.ended_in_record = false;
        if (saves_back) {
            game.file = SavedGame{*save, moves.empty() ? game.record_text() : ""};
            game.file->update(game.record_text());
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
