#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace moulin {

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::steady_clock::time_point;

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

}  // namespace moulin
