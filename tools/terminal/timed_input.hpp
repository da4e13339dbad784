#pragma once

#include <optional>
#include <span>
#include <string>

#include "game/text.hpp"
#include "play/match_clock.hpp"

namespace moulin::tools {

/// Whether that event of poll(2) came. It waits a tenth of a second at most, and never past the
/// clock's end, so that the caller can redraw a clock and a stop signal is seen. Throws Stopped.
[[nodiscard]] bool wait_briefly(int descriptor, short event, const Clock& clock);

/// The lines of a terminal or a pipe, read with a time limit.
class TimedInput {
public:
    explicit TimedInput(int descriptor);
    TimedInput(const TimedInput&) = delete;
    TimedInput& operator=(const TimedInput&) = delete;

    /// The next line, if it comes within one `wait_briefly`.
    /// Throws Stopped, or InputError for a line that is too long.
    [[nodiscard]] std::optional<std::string> poll(const Clock& clock);
    [[nodiscard]] bool ended() const { return ended_; }

private:
    /// Thrown through `LineReader`, which would take a read of no bytes for the end.
    struct NothingYet {};

    std::size_t fill(std::span<char> buffer);

    int descriptor_;
    LineReader lines_;
    const Clock* clock_ = nullptr;  ///< Null once the current `poll` has made its one read.
    bool ended_ = false;
};

}  // namespace moulin::tools
