#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "play/tournament.hpp"
#include "tools/engines/engine.hpp"
#include "tools/terminal/console.hpp"

namespace moulin::tools {

/// Runs the games of `play` or of a tournament, by asking people, levels and engines for moves.
/// While it lives, a signal to stop is thrown as Stopped.
class Referee {
public:
    /// Starts the engines, and throws as `Engine` and `Player` do. All that it is given by
    /// reference must outlive it.
    Referee(const Rules& rules, const std::vector<Entrant>& entrants, const MatchOptions& options,
            Console& console, std::function<Database()> open_database);

    /// Opened when first needed: people and engines can play without one.
    const Database& database();
    [[nodiscard]] bool log_failed() const { return log_.failed(); }

    /// Makes these two the players of the next game.
    void seat(Pairing pairing, std::uint64_t seed);
    [[nodiscard]] bool is_person(Color color) const;
    [[nodiscard]] bool has_person() const;

    /// Lets the side to move play or concede. Returns whether it has moved.
    bool take_turn(Match& match, const CasualCommands& casual = {});
    /// Plays to the end, and announces each move. Calls `save` as the game goes, at its end, and
    /// before anything that is thrown would lose a move.
    void play_aloud(Match& match, const std::function<void()>& save,
                    const CasualCommands& casual = {});

private:
    [[nodiscard]] std::optional<Move> ask(const Match& match, const CasualCommands& casual);

    StopSignals signals_;
    const std::vector<Entrant>& entrants_;
    Console& console_;
    std::function<Database()> open_database_;
    std::optional<Database> database_;
    EngineLog log_;
    std::vector<std::variant<std::monostate, Player, Engine>> programs_;  ///< One for each entrant.
    Pairing seated_;
};

}  // namespace moulin::tools
