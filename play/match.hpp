#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "game/game.hpp"
#include "play/match_clock.hpp"
#include "records/record.hpp"

namespace moulin {

/// How a game has ended.
struct Verdict {
    std::optional<Color> winner;  ///< None for a draw.
    std::variant<Cause, Forfeit> reason;
    std::string detail{};  ///< What an engine did wrong.

    /// "1-0", "0-1" or "1/2-1/2".
    [[nodiscard]] std::string_view result() const;
    /// The reason for programs, such as "blocked" or "time".
    [[nodiscard]] std::string_view termination() const;
    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// Such as "White wins: Black ran out of time", with no full stop.
[[nodiscard]] std::string describe(const Verdict& verdict);

/// How the game of a record ended, if it did: by its moves, or else by the tags that `Match` wrote.
[[nodiscard]] std::optional<Verdict> recorded_verdict(const Game& game, const Record& record);

/// A resignation or another forfeit, in place of a move.
struct Concession {
    Forfeit forfeit;
    std::string detail{};
};

/// A person's request to undo a move or to stop the game, in place of a move.
enum class Request : std::uint8_t { take_back, adjourn };

using Reply = std::variant<Move, Concession, Request>;

/// Whoever plays one side: a person, a built-in level or an outside engine.
class Contestant {
public:
    /// A level is never timed: a slow disk must not change a game that a seed should fix.
    enum class Kind : std::uint8_t { person, level, engine };

    Contestant() = default;
    Contestant(const Contestant&) = delete;
    Contestant& operator=(const Contestant&) = delete;
    virtual ~Contestant() = default;

    [[nodiscard]] virtual Kind kind() const = 0;
    /// Called before the first reply of a game, off the clock.
    [[nodiscard]] virtual std::optional<Concession> prepare(std::uint64_t /*seed*/) { return {}; }
    /// A move must complete the pending one, if any. Must return soon after the clock has expired.
    [[nodiscard]] virtual Reply reply(const Situation& situation, const Clock& clock) = 0;
};

/// Runs one game: keeps the clock, checks the moves and decides the result.
class Match {
public:
    /// The contestants must outlive the match. `pending_at_start` is the mill that the game's first
    /// position has closed already, and which cannot be taken back.
    Match(Situation situation, Contestant& white, Contestant& black, Clock clock,
          std::uint64_t seed, std::optional<Move> pending_at_start = std::nullopt);

    [[nodiscard]] const Game& game() const { return situation_.game; }
    [[nodiscard]] std::optional<Verdict> verdict() const;
    [[nodiscard]] Contestant::Kind kind(Color color) const;

    /// Gets one reply from the side to move, and hands back a request for the caller to settle.
    /// The clock runs on through a request. Throws InputError if the game is over.
    std::optional<Request> play_turn();

    /// Cancels a forfeit, or else goes back to the last turn of a person. False if there is
    /// neither.
    bool take_back();

    /// The game's record, with the players' names and, once it is over, the result and its reason.
    [[nodiscard]] Record record(const std::string& white, const std::string& black) const;

private:
    struct Participant {
        Contestant* contestant;
        std::uint64_t seed;
        bool prepared = false;
    };

    [[nodiscard]] Reply ask(Participant& participant);

    Situation situation_;
    std::optional<Move> pending_at_start_;
    std::array<Participant, 2> participants_;
    Clock clock_;
    bool clock_running_ = false;
    std::optional<Concession> concession_;  ///< By the side to move.
};

}  // namespace moulin
