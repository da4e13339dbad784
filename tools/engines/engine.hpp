#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "tools/engines/engine_process.hpp"
#include "tools/options/match_options.hpp"

namespace moulin::tools {

/// An outside program that speaks Sanmill's dialect of UCI. It is kept running from game to game,
/// and started afresh after a forfeit. Use it while a StopSignals lives.
class Engine {
public:
    /// Starts it and tells it the rules. Throws InputError if it cannot be started or cannot take
    /// them, or Stopped. All but the options must outlive it.
    Engine(const Entrant& entrant, const Rules& rules, const MatchOptions& options, EngineLog& log);

    /// It gets ready before its next move, off the clock.
    void new_game() { in_game_ = false; }
    /// A whole turn, which completes any pending move. Throws a Concession, or Stopped.
    [[nodiscard]] Move ask(const Situation& situation);

private:
    std::set<std::string> launch();
    void start_game();
    [[nodiscard]] std::string search(const Game& game, const std::optional<Move>& pending);
    void play_action(const Game& game, Situation& turn);
    Concession give_up(Concession concession);

    const Entrant& entrant_;
    const Rules& rules_;
    EngineLog& log_;
    Duration thinking_time_;  ///< For one search, where the clock allows.
    Duration move_time_;
    std::unique_ptr<EngineProcess> process_;
    std::optional<Concession> launch_failure_;  ///< Costs it the first game.
    bool in_game_ = false;
};

}  // namespace moulin::tools
