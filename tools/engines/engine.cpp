#include "tools/engines/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/text.hpp"
#include "tools/engines/engine_process.hpp"
#include "tools/engines/uci_dialect.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr Duration least_time_to_start{5'000};
/// With no limit on a move, an engine that takes this much longer than it was told has hung.
constexpr Duration hang_margin{60'000};
constexpr std::size_t max_remark_bytes = 200;

/// The word after `bestmove`, which Sanmill puts at the end of an info line.
std::optional<std::string> best_move_in(std::string_view line) {
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
        if (word == "string") break;  // The rest is free text.
        if (word == "bestmove") return std::string(take_word(line));
    }
    return std::nullopt;
}

/// The searches that one turn may take: for the move, and for each capture.
int most_searches(const Rules& rules) {
    int mills = 1;
    if (rules.captures == Captures::each_mill) {
        for (const Point point : rules.board.points())
            mills = std::max(mills, rules.board.mills_at(point, rules.board.points()));
    }
    return 1 + mills;
}

/// Leaves time for all the searches of a turn, and for half a search more.
Duration longest_search(const Rules& rules, Duration left) {
    return left * 2 / (2 * most_searches(rules) + 1);
}

class Engine : public Contestant {
public:
    Engine(std::string name, EngineSettings settings, EngineTerms terms)
        : name_(std::move(name)),
          settings_(std::move(settings)),
          terms_(std::move(terms)),
          move_time_(terms_.move_time.value_or(2 * terms_.thinking_time + hang_margin)) {
        try {
            for (const std::string& warning : launch(start_clock())) {
                print_message(fmt::format("{} {}", name_, warning));
            }
        } catch (const Concession& concession) {
            launch_failure_ = give_up_start(concession);
        }
    }

    [[nodiscard]] Kind kind() const override { return Kind::engine; }

    std::optional<Concession> prepare(std::uint64_t /*seed*/) override {
        if (launch_failure_) return std::exchange(launch_failure_, std::nullopt);
        // An engine that has failed while it was idle has done this game no harm.
        if (process_ && !start_game()) return std::nullopt;
        return start_game();
    }

    Reply reply(const Situation& situation, const Clock& clock) override {
        const Game& game = situation.game;
        const Clock limited = clock.limit() ? clock : Clock(move_time_);
        try {
            Situation turn(game.rules(), situation.setup());
            do {
                play_action(game, turn, limited);
            } while (turn.pending);
            return turn.game.moves().back();
        } catch (const Concession& concession) {
            return give_up(concession);
        }
    }

private:
    [[nodiscard]] Clock start_clock() const {
        return Clock(std::max(move_time_, least_time_to_start));
    }

    /// Starts the program and sets its options. Returns the warnings about them.
    std::set<std::string> launch(const Clock& clock) {
        process_ = std::make_unique<EngineProcess>(settings_.command);
        send("uci", clock);
        ListedOptions listed;
        for (std::string line; trim(line = receive(clock)) != "uciok";) listed.read(line);

        OptionPlan plan;
        try {
            plan = plan_options(settings_, listed, terms_.rules, search_time(move_time_));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} {}", name_, error.what()));
        }
        if (listed.find("MoveTime") != nullptr && listed.find("MoveTimeMs") == nullptr &&
            longest_search(terms_.rules, move_time_) < std::chrono::seconds(1)) {
            plan.warnings.insert(fmt::format(
                "thinks in whole seconds, and may lose on time with a --move-time under {}.5",
                most_searches(terms_.rules)));
        }
        last_error_.clear();
        for (const auto& [name, value] : plan.options) {
            send(fmt::format("setoption name {} value {}", name, value), clock);
        }
        synchronise(clock);
        // The list cannot show that a switch is fixed, as all those of `moulin uci` are.
        if (!last_error_.empty()) {
            throw InputError(fmt::format("{} refuses its options: {}", name_, last_error_));
        }
        return std::move(plan.warnings);
    }

    /// Starts a new game in the engine. Returns the forfeit if that fails.
    std::optional<Concession> start_game() {
        const Clock clock = start_clock();
        try {
            if (!process_) launch(clock);
            send("ucinewgame", clock);
            synchronise(clock);
            return std::nullopt;
        } catch (const InputError& error) {
            return give_up({Forfeit::engine_failure, error.what()});
        } catch (const Concession& concession) {
            return give_up_start(concession);
        }
    }

    Concession give_up_start(const Concession& concession) {
        if (concession.forfeit != Forfeit::time) return give_up(concession);
        return give_up({Forfeit::engine_failure, "the engine did not get ready"});
    }

    /// Ends the process, and adds its last remark to the reason.
    Concession give_up(Concession concession) {
        if (!last_remark_.empty()) {
            concession.detail += concession.detail.empty() ? "it last said: " : "; it last said: ";
            concession.detail += std::exchange(last_remark_, "");
        }
        terms_.log->write(name_, EngineLog::Entry::failure,
                          fmt::format("{} {}", to_string(concession.forfeit), concession.detail));
        process_.reset();
        return concession;
    }

    [[nodiscard]] Duration search_time(Duration left) const {
        return std::clamp(longest_search(terms_.rules, left), Duration(1), terms_.thinking_time);
    }

    /// Waits for `readyok`, skipping any output that an earlier search has left unread.
    void synchronise(const Clock& clock) {
        send("isready", clock);
        // Sanmill's search thread prints a board after each move, and the answer can land anywhere
        // in it, as in "Fen: readyok".
        while (receive(clock).find("readyok") == std::string::npos) {
        }
    }

    void send(std::string_view line, const Clock& clock) {
        terms_.log->write(name_, EngineLog::Entry::sent, line);
        process_->send(line, clock);
    }

    std::string receive(const Clock& clock) {
        std::string line = process_->receive(clock);
        terms_.log->write(name_, EngineLog::Entry::received, line);
        std::string_view rest = line;
        if (take_word(rest) == "info" && take_word(rest) == "string") {
            last_remark_ = printable(trim(rest).substr(0, max_remark_bytes));
            if (take_word(rest) == "error:") {
                last_error_ = printable(trim(rest).substr(0, max_remark_bytes));
            }
        }
        return line;
    }

    std::string search(const Game& game, const std::optional<Move>& pending, const Clock& clock) {
        last_remark_.clear();
        send(position_command(game, pending), clock);
        synchronise(clock);
        send(fmt::format("go movetime {}", search_time(*clock.remaining()).count()), clock);
        for (;;) {
            if (auto action = best_move_in(receive(clock))) return std::move(*action);
        }
    }

    /// `turn` starts from the game's last position, with no history.
    void play_action(const Game& game, Situation& turn, const Clock& clock) {
        std::string action = search(game, turn.pending, clock);
        if (action == "draw") {
            // The engine counts towards a draw in its own way, so it is asked with no history.
            Position position = game.position();
            position.quiet_plies = 0;
            action = search(Game(game.rules(), position), turn.pending, clock);
        }
        if (action.empty() || action == "none" || action == "0000" || action == "draw") {
            throw Concession{Forfeit::engine_failure, "the engine gave no move"};
        }
        try {
            turn.play(parse_move(turn, action));
        } catch (const InputError&) {
            throw Concession{Forfeit::illegal_move, in_quotes(action)};
        }
    }

    std::string name_;
    EngineSettings settings_;
    EngineTerms terms_;
    Duration move_time_;
    std::unique_ptr<EngineProcess> process_;
    std::optional<Concession> launch_failure_;  ///< Costs it the first game.
    std::string last_remark_;                   ///< An `info string` often says why it fails.
    std::string last_error_;                    ///< What followed `info string error:`.
};

}  // namespace

std::unique_ptr<Contestant> make_engine(std::string name, EngineSettings settings,
                                        EngineTerms terms) {
    return std::make_unique<Engine>(std::move(name), std::move(settings), std::move(terms));
}

}  // namespace moulin::tools
