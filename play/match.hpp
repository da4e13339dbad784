#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "records/record.hpp"

namespace moulin {

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::steady_clock::time_point;

[[nodiscard]] inline double in_seconds(std::chrono::duration<double> time) {
    return time.count();
}

/// The time for one move, which runs from when the clock is made.
class Clock {
public:
    explicit Clock(std::optional<Duration> limit = std::nullopt, Instant started = now())
        : limit_(limit), started_(started) {}

    [[nodiscard]] std::optional<Duration> limit() const { return limit_; }
    /// None if there is no limit. Rounded up, so that it is zero only once the time is over.
    [[nodiscard]] std::optional<Duration> remaining(Instant at = now()) const {
        if (!limit_) return std::nullopt;
        return std::max(std::chrono::ceil<Duration>(started_ + *limit_ - at), Duration::zero());
    }
    [[nodiscard]] bool expired(Instant at = now()) const { return remaining(at) == Duration(0); }

private:
    static Instant now() { return std::chrono::steady_clock::now(); }

    std::optional<Duration> limit_;
    Instant started_;
};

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

/// A resignation or another forfeit, which a player throws in place of a move.
struct Concession {
    Forfeit forfeit;
    std::string detail{};
};

/// The one that the tags of a record state, if they state any.
[[nodiscard]] std::optional<Concession> recorded_concession(const Record& record);

/// One game as it is played, and the record from which it goes on.
struct Match {
    Record earlier;       ///< For a new game, it has only tags and the start.
    Situation situation;  ///< Has the same start.
    std::optional<Duration> move_time;
    std::optional<Concession> concession{};  ///< By the side to move.

    [[nodiscard]] const Game& game() const { return situation.game; }
    [[nodiscard]] std::optional<Verdict> verdict() const;

    /// Cancels a concession, or else goes back to the last turn of a person. False if there is
    /// neither. A mill that the start has closed already stays.
    bool take_back(const std::function<bool(Color)>& is_person);

    /// The game, with the tags, marks, comments and variations of `earlier`. Plies that were taken
    /// back become a variation, and a result that was played past becomes a comment. If all were
    /// taken back, the record keeps them until a first one is played.
    [[nodiscard]] Record record() const;
};

}  // namespace moulin
