#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

#include "analysis/rating.hpp"
#include "api/json/query_json.hpp"
#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/options/sanmill_options.hpp"
#include "game/text.hpp"
#include "play/players.hpp"
#include "tools/commands/commands.hpp"
#include "tools/engines/uci_dialect.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr std::size_t max_command_bytes = std::size_t{1} << 20;
constexpr int won_score = 1000;

constexpr std::array<std::string_view, 11> protocol_commands{
    "uci",      "debug", "isready", "setoption", "register", "ucinewgame",
    "position", "go",    "stop",    "ponderhit", "quit"};

/// Takes the command off a line, in lower case. UCI has an engine skip the unknown words before
/// one. If the line holds none, the first word is taken.
std::string take_command(std::string_view& line) {
    std::string_view rest = line;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        std::string command = to_lower(word);
        if (std::ranges::count(protocol_commands, command) == 0) continue;
        line = rest;
        return command;
    }
    return to_lower(take_word(line));
}

void remark(std::string_view text) {
    fmt::print("info string {}\n", printable(text));
}

void report_error(std::string_view text) {
    remark(fmt::format("error: {}", text));
}

/// The engine's end of the conversation. Choosing a move is quick, so it needs no second thread.
class UciSession {
public:
    UciSession(Database database, Level level, std::uint64_t seed)
        : database_(std::move(database)),
          rule_settings_(uci_settings(database_.rules())),
          seed_(seed),
          player_(database_, level, seed) {
        new_game();
    }

    /// Throws InputError or DatabaseError, after which it can go on.
    void execute(const std::string& command, std::string_view arguments) {
        if (command == "isready") return fmt::print("readyok\n");
        if (command.empty() || command == "debug" || command == "register") return;
        if (command == "ponderhit" && infinite_) return;
        if (command == "stop" || command == "ponderhit") return stop();
        // These three replace the search, whose answer must come first.
        if (command == "ucinewgame" || command == "position" || command == "go") stop();
        if (command == "uci") return introduce();
        if (command == "ucinewgame") return new_game();
        if (command == "setoption") return set_option(arguments);
        if (command == "position") return set_position(arguments);
        if (command == "go") return go(arguments);
        if (command == "d") return fmt::print("{}", draw(board(), situation().setup().standing()));
        if (command == "fen") {
            return fmt::print("fen {}\n", fen_argument(board(), situation().setup()));
        }
        if (command == "moves") return list_actions();
        if (command == "eval") {
            return fmt::print("info eval {}\n", score_of(evaluate(database_, situation())));
        }
        remark("unknown command: " + in_quotes(command));
    }

    /// Gives the answer that `go infinite` or `go ponder` has held back.
    void stop() { fmt::print("{}", std::exchange(held_answer_, "")); }

    /// Drops the position after a bad command, so that `go` cannot answer for an earlier one.
    void forget_position() {
        situation_.reset();
        position_text_.clear();
    }

private:
    [[nodiscard]] const Board& board() const { return database_.rules().board; }

    [[nodiscard]] const Situation& situation() const {
        if (!situation_) throw InputError("the last position was refused; send another");
        return *situation_;
    }

    /// From White's point of view, as in Sanmill.
    [[nodiscard]] std::string score_of(const Evaluation& value) const {
        const bool is_whites = situation().game.position().to_move == Color::white;
        const int sign = static_cast<int>(is_whites ? value.outcome : -value.outcome);
        if (database_.rules().metric == Metric::end && value.distance) {
            return fmt::format("score mate {}", sign * ((*value.distance + 1) / 2));
        }
        return fmt::format("score cp {}", sign * won_score);
    }

    void introduce() const {
        fmt::print("id name moulin " MOULIN_VERSION "\nid author The moulin developers\n");
        fmt::print("option name Level type combo default {} var {}\n", to_string(player_.level()),
                   fmt::join(level_names, " var "));
        for (const RuleSetting& rule : rule_settings_) {
            if (!rule.value) continue;
            fmt::print(
                fmt::runtime(rule.type == RuleSetting::Type::check
                                 ? "option name {0} type check default {1}\n"
                                 : "option name {0} type spin default {1} min {1} max {1}\n"),
                rule.name, rule.text());
        }
        fmt::print("uciok\n");
    }

    void new_game() {
        forget_position();
        situation_.emplace(Game(database_.rules()));
    }

    void set_option(std::string_view arguments) {
        const bool named = to_lower(take_word(arguments)) == "name";
        const std::string name = take_until(arguments, "value");
        if (!named || name.empty()) throw InputError("expected: setoption name NAME value VALUE");
        const std::string key = option_key(name);
        const std::string_view value = trim(arguments);
        if (key == "level") {
            player_ = Player(database_, parse_level(value), seed_);
            return;
        }
        for (const RuleSetting& rule : rule_settings_) {
            if (option_key(rule.name) == key) return set_rule(rule, value);
        }
        remark("unsupported setoption: " + in_quotes(name));
    }

    void set_rule(const RuleSetting& rule, std::string_view value) {
        contradictions_.erase(rule.name);
        if (rule.name == stones_option) told_stones_ = true;
        if (rule.agrees_with(value)) return;
        const std::string problem = fmt::format(
            "{} {} contradicts the database of {}, {}", rule.name, in_quotes(value),
            database_.rules().name,
            rule.value ? "which has " + rule.text() : "whose rules this option cannot state");
        contradictions_[rule.name] = problem;
        throw InputError(problem);
    }

    void set_position(std::string_view arguments) {
        if (!extend_position(arguments)) read_position(arguments);
        position_text_ = arguments;
    }

    /// An interface sends the whole game before each search. If this is the last one with more
    /// moves, only those are played. False if it is not, or if they cannot be played.
    bool extend_position(std::string_view arguments) {
        if (position_text_.find(" moves ") == std::string::npos ||
            !arguments.starts_with(position_text_ + ' ')) {
            return false;
        }
        try {
            play_moves(*situation_, arguments.substr(position_text_.size()));
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    void read_position(std::string_view arguments) {
        forget_position();
        const std::string origin = to_lower(take_word(arguments));
        const std::string start = take_until(arguments, "moves");
        if (origin != (start.empty() ? "startpos" : "fen")) {
            throw InputError("expected: position startpos|fen FEN [moves ...]");
        }
        if (start.empty() && told_stones_ && handicap(database_.rules()) != 0) {
            throw InputError(fmt::format(
                "after PiecesCount, startpos gives both sides as many stones, but the database has "
                "the handicap {}; send the start with position fen",
                find_rule("stones")->text(database_.rules())));
        }
        situation_ = api::read_situation(database_.graph(), start, arguments);
    }

    void go(std::string_view arguments) {
        bool ponder = false;
        infinite_ = false;
        for (auto word = take_word(arguments); !word.empty(); word = take_word(arguments)) {
            if (word == "logical" || word == "searchmoves") {
                report_error(fmt::format("go {} is not supported", word));
                return fmt::print("bestmove none\n");
            }
            if (word == "infinite") infinite_ = true;
            if (word == "ponder") ponder = true;
        }
        try {
            held_answer_ = answer();
        } catch (const Error& error) {
            report_error(explain(error));
            held_answer_ = "bestmove none\n";
        }
        if (!infinite_ && !ponder) stop();
    }

    std::string answer() {
        if (!contradictions_.empty()) throw InputError(contradictions_.begin()->second);
        const auto& [game, pending] = situation();
        if (const auto ending = game.ending()) {
            return fmt::format("info depth 0 {} nodes 0 bestmove {}\n",
                               score_of(evaluate(database_, game)),
                               ending->outcome == Outcome::draw ? "draw" : "none");
        }
        const auto [turn, proved] = player_.choose(game, pending);
        const std::string action = next_action(board(), situation().setup(), turn);
        const bool is_solved = database_.is_solved(sector_of(game.position()));
        if (!is_solved && !proved) {
            return fmt::format("info string {}\nbestmove {}\n",
                               printable(inexact_notice(database_.folder())), action);
        }
        const Evaluation value =
            is_solved ? evaluate(database_, situation()) : Evaluation{*proved, {}, {}};
        return fmt::format("info depth 1 {} nodes {} bestmove {}\n", score_of(value),
                           situation().legal_moves().size(), action);
    }

    void list_actions() const {
        const Setup setup = situation().setup();
        std::vector<std::string> actions;
        if (setup.pending) {
            // A list of turns has only one order of each set of victims.
            for (const Point victim : capturable(database_.rules(), setup))
                actions.push_back('x' + board().name(victim));
        } else {
            for (const Move& turn : situation().legal_moves())
                actions.push_back(next_action(board(), setup, turn));
        }
        actions.erase(std::unique(actions.begin(), actions.end()), actions.end());
        fmt::print("moves{}{}\n", actions.empty() ? "" : " ", fmt::join(actions, " "));
    }

    Database database_;
    std::vector<RuleSetting> rule_settings_;
    std::map<std::string_view, std::string> contradictions_;  ///< By the option's name.
    std::uint64_t seed_;
    Player player_;
    std::optional<Situation> situation_;
    std::string position_text_;  ///< The arguments of the `position` that made `situation_`.
    std::string held_answer_;
    bool told_stones_ = false;  ///< Whether the interface has set the count of stones.
    bool infinite_ = false;     ///< Whether the last search was `go infinite`.
};

struct Uci {
    RuleOptions options;
    std::string level = "perfect";
    std::optional<std::uint64_t> seed;

    void declare(Command& command) {
        command.option("--level", "LEVEL", level,
                       "beginner, easy, medium, hard or perfect (default: perfect)");
        command.option("--seed", "N", seed, "Fixes the choice among equal moves");
        options.declare(command);
    }

    [[nodiscard]] Status run() const {
        const Level strength = parse_level(level);
        UciSession session(options.open(), strength, seed ? *seed : std::random_device()());
        LineReader lines(standard_input(), max_command_bytes);
        for (;; flush_output()) {
            std::optional<std::string_view> line;
            try {
                line = lines.next();
                const std::string command = line ? take_command(*line) : "quit";
                if (command == "quit") break;
                session.execute(command, *line);
            } catch (const InputError& error) {
                if (!line) session.forget_position();  // Only a position makes so long a line.
                report_error(error.what());
            } catch (const Error& error) {
                report_error(explain(error));
            }
        }
        session.stop();
        return Status::success;
    }
};

}  // namespace

void add_uci(CommandLine& line) {
    line.add<Uci>("uci", "Be an engine for Sanmill-style interfaces");
}

}  // namespace moulin::tools
