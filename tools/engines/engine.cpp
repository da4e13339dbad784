#include "tools/engines/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "tools/engines/uci_dialect.hpp"
#include "tools/terminal/shell.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr Duration least_time_to_start{5'000};
/// With no limit on a move, an engine that takes this much longer than it was told has hung.
constexpr Duration hang_margin{60'000};
constexpr std::size_t max_listed_options = 1000;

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
Duration search_time(const Rules& rules, Duration left, Duration wanted) {
    return std::clamp(left * 2 / (2 * most_searches(rules) + 1), Duration(1), wanted);
}

/// The values that an engine's option takes. It need not state any bounds.
struct OptionRange {
    int least = std::numeric_limits<int>::min();
    int most = std::numeric_limits<int>::max();

    [[nodiscard]] int nearest(int value) const { return std::max(least, std::min(value, most)); }
    [[nodiscard]] std::string text() const {
        if (least == most) return fmt::format("only {}", least);
        return fmt::format("from {} to {}", least, most);
    }
};

/// Whether it is the option for a limit of either kind, and the rules have no such limit.
bool is_absent_limit(const RuleSetting& setting) {
    return setting.name.ends_with("NMoveRule") && setting.agrees_with("0");
}

/// Which options an engine is sent, and whether it can play the game at all.
struct OptionPlan {
    const Entrant& engine;
    const Rules& rules;
    std::map<std::string, OptionRange> ranges{};  ///< Of those that it lists, by `option_key`.
    std::vector<EngineOption> options{};          ///< In the order in which to send them.
    std::set<std::string> warnings{};             ///< Each is a sentence that lacks its subject.

    /// Takes any line of the answer to `uci`.
    void read(std::string_view line) {
        if (take_word(line) != "option" || take_word(line) != "name") return;
        if (ranges.size() >= max_listed_options) return;
        OptionRange& range = ranges[option_key(take_until(line, "type"))];
        if (take_word(line) != "spin") return;
        for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
            if (word == "min") range.least = to_int(take_word(line)).value_or(range.least);
            if (word == "max") range.most = to_int(take_word(line)).value_or(range.most);
        }
    }

    [[nodiscard]] const OptionRange* listed(std::string_view name) const {
        const auto found = ranges.find(option_key(name));
        return found == ranges.end() ? nullptr : &found->second;
    }

    template <class... Words>
    [[noreturn]] void cannot_play(fmt::format_string<const Words&...> why,
                                  const Words&... words) const {
        throw InputError(fmt::format("{} cannot play {}: {}", engine.name, rules.name,
                                     fmt::format(why, words...)));
    }

    void add_listed_rule(RuleSetting setting, const OptionRange& range) {
        if (!setting.value) {
            cannot_play("no value of its option {} ({}) fits these rules", setting.name,
                        setting.rule);
        }
        int value = range.nearest(*setting.value);
        if (!setting.agrees_with(std::to_string(value))) {
            // Sanmill cannot do without a limit. Its longest makes no move illegal, and a draw that
            // it claims by it is overruled.
            if (rules.move_limit || !is_absent_limit(setting) || range.least == range.most) {
                cannot_play("its option {} ({}) takes {}, not {}", setting.name, setting.rule,
                            range.text(), setting.text());
            }
            value = range.most;
            warnings.insert(fmt::format(
                "cannot be told that there is no move limit; it is told {} plies", value));
        }
        setting.value = value;
        options.push_back({std::string(setting.name), setting.text()});
    }

    /// Whether an engine that does not list this option can be expected to keep the rule.
    [[nodiscard]] bool can_do_without(const RuleSetting& setting) const {
        for (const EngineOption& given : engine.options) {
            if (option_key(given.name) == option_key(setting.name)) return true;
        }
        // No option can name a board that Sanmill lacks, so an engine for one is made for it. If it
        // does not even list the number of stones, it is made for the whole game.
        const OptionRange* stones = listed(stones_option);
        const bool own_board = !has_fen(rules.board);
        if (own_board && stones == nullptr) return true;
        // An engine for one game, as `moulin uci` is, leaves out an option that no value would fit.
        if (!setting.value)
            return own_board || (stones != nullptr && stones->least == stones->most);
        if (is_absent_limit(setting)) return true;
        const std::vector<RuleSetting> standard = rule_settings(variant_rules("nine"));
        const RuleSetting& usual = *std::ranges::find(standard, setting.name, &RuleSetting::name);
        return setting.name != "EndgameNMoveRule" && setting.agrees_with(usual.text());
    }

    void add_rules() {
        std::vector<std::string> lacking;
        std::string amended = engine.argument;
        for (const RuleSetting& setting : uci_settings(rules)) {
            if (const OptionRange* range = listed(setting.name)) {
                add_listed_rule(setting, *range);
            } else if (!can_do_without(setting)) {
                if (!setting.value)
                    cannot_play("it has no option for the rule on {}", setting.rule);
                lacking.push_back(fmt::format("{} ({})", setting.name, setting.rule));
                amended += fmt::format(";{}={}", setting.name, setting.text());
            }
        }
        if (lacking.empty()) return;
        cannot_play(
            "it lists no option {}; if it keeps these rules all the same, give the player as `{}`",
            fmt::to_string(fmt::join(lacking, ", ")), shell_word(amended));
    }

    /// Sanmill's C++ engine takes its time from these options, and not from `go movetime`.
    void add_time(Duration move_time, Duration thinking_time) {
        const auto add = [&](const char* name, int value) {
            const OptionRange* range = listed(name);
            if (range != nullptr) options.push_back({name, std::to_string(range->nearest(value))});
            return range != nullptr;
        };
        const auto time = static_cast<int>(search_time(rules, move_time, thinking_time).count());
        const bool in_seconds = add("MoveTime", std::max(time / 1000, 1));  // 0 is no limit.
        const bool in_milliseconds = add("MoveTimeMs", time);
        constexpr Duration second{1'000};
        if (in_seconds && !in_milliseconds && search_time(rules, move_time, second) < second) {
            warnings.insert(fmt::format(
                "thinks in whole seconds, and may lose on time with a --move-time under {}.5",
                most_searches(rules)));
        }
    }

    void add_given(const EngineOption& option) {
        const std::string given =
            engine.name + " is given " + in_quotes(option.name + '=' + option.value);
        for (const RuleSetting& setting : uci_settings(rules)) {
            if (option_key(setting.name) != option_key(option.name)) continue;
            if (setting.agrees_with(option.value)) break;
            throw InputError(fmt::format("{}, which contradicts the rules of {} ({}); leave it out",
                                         given, rules.name, setting.rule));
        }
        const OptionRange* range = listed(option.name);
        const std::optional<int> number = to_int(option.value);
        if (range == nullptr) {
            warnings.insert("lists no option " + in_quotes(option.name) +
                            "; it is sent all the same");
        } else if (number && range->nearest(*number) != *number) {
            // Sanmill would ignore it without a word.
            throw InputError(given + ", but takes " + range->text());
        }
        options.push_back(option);
    }
};

}  // namespace

Engine::Engine(const Entrant& entrant, const Rules& rules, const MatchOptions& options,
               EngineLog& log)
    : entrant_(entrant),
      rules_(rules),
      log_(log),
      thinking_time_(options.engine_time),
      move_time_(options.move_time.value_or(2 * thinking_time_ + hang_margin)) {
    try {
        for (const std::string& warning : launch()) print_message(entrant.name + ' ' + warning);
    } catch (const Concession& concession) {
        launch_failure_ = give_up(concession);
    }
}

Move Engine::ask(const Situation& situation) {
    if (launch_failure_) throw *std::exchange(launch_failure_, std::nullopt);
    try {
        if (!in_game_) start_game();
        process_->clock = Clock(move_time_);
        Situation turn(rules_, situation.setup());
        while (turn.game.moves().empty()) play_action(situation.game, turn);
        return turn.game.moves().back();
    } catch (const Concession& concession) {
        throw give_up(concession);
    }
}

/// Starts the program and sets its options. Returns the warnings about them.
std::set<std::string> Engine::launch() {
    process_ = std::make_unique<EngineProcess>(entrant_, log_);
    process_->clock = Clock(std::max(move_time_, least_time_to_start));
    OptionPlan plan{entrant_, rules_};
    process_->send("uci");
    for (std::string line; trim(line = process_->receive()) != "uciok";) plan.read(line);
    plan.add_rules();
    plan.add_time(move_time_, thinking_time_);
    for (const EngineOption& option : entrant_.options) plan.add_given(option);

    process_->last_error.clear();
    for (const auto& [name, value] : plan.options) {
        process_->send(fmt::format("setoption name {} value {}", name, value));
    }
    process_->synchronise();
    // The list cannot show that a switch is fixed, as all those of `moulin uci` are.
    if (process_->last_error.empty()) return plan.warnings;
    throw InputError(entrant_.name + " refuses its options: " + process_->last_error);
}

void Engine::start_game() {
    const bool was_idle = process_ != nullptr;
    try {
        if (!was_idle) launch();
        process_->clock = Clock(std::max(move_time_, least_time_to_start));
        process_->send("ucinewgame");
        process_->synchronise();
        in_game_ = true;
    } catch (const InputError& error) {
        throw Concession{Forfeit::engine_failure, error.what()};
    } catch (const Concession& concession) {
        // An engine that has failed while it was idle has done this game no harm.
        if (!was_idle) throw;
        give_up(concession);
        start_game();
    }
}

std::string Engine::search(const Game& game, const std::optional<Move>& pending) {
    process_->last_remark.clear();
    process_->send(position_command(game, pending));
    process_->synchronise();
    const Duration time = search_time(rules_, *process_->clock.remaining(), thinking_time_);
    process_->send(fmt::format("go movetime {}", time.count()));
    for (;;) {
        if (auto action = best_move_in(process_->receive())) return std::move(*action);
    }
}

/// `turn` starts from the game's last position, with no history.
void Engine::play_action(const Game& game, Situation& turn) {
    std::string action = search(game, turn.pending);
    if (action == "draw") {
        // The engine counts towards a draw in its own way, so it is asked with no history.
        Position position = game.position();
        position.quiet_plies = 0;
        action = search(Game(rules_, position), turn.pending);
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

/// Ends the process, and adds its last remark to the reason.
Concession Engine::give_up(Concession concession) {
    auto& [forfeit, detail] = concession;
    if (!in_game_ && forfeit == Forfeit::time) {
        concession = {Forfeit::engine_failure, "the engine did not get ready"};
    }
    if (process_ && !process_->last_remark.empty()) {
        detail += (detail.empty() ? "it last said: " : "; it last said: ") + process_->last_remark;
    }
    log_.write(entrant_.name, EngineLog::Entry::failure,
               fmt::format("{} {}", to_string(forfeit), detail));
    process_.reset();
    in_game_ = false;
    return concession;
}

}  // namespace moulin::tools
