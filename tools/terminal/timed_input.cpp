#include "tools/terminal/timed_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {

bool wait_briefly(int descriptor, short event, const Clock& clock) {
    constexpr Duration longest{100};
    throw_if_stopped();
    const Duration timeout = std::min(clock.remaining().value_or(longest), longest);
    pollfd request{descriptor, event, 0};
    const bool ready = ::poll(&request, 1, static_cast<int>(timeout.count())) > 0;
    // A shutdown signals the engines too, and their end must not pass for a forfeit.
    throw_if_stopped();
    return ready;
}

TimedInput::TimedInput(int descriptor)
    : descriptor_(descriptor), lines_([this](std::span<char> buffer) { return fill(buffer); }) {}

std::optional<std::string> TimedInput::poll(const Clock& clock) {
    clock_ = &clock;
    try {
        if (const auto line = lines_.next()) return std::string(*line);
        ended_ = true;
        return std::nullopt;
    } catch (const NothingYet&) {
        return std::nullopt;
    }
}

std::size_t TimedInput::fill(std::span<char> buffer) {
    const Clock* clock = std::exchange(clock_, nullptr);
    if (clock == nullptr || !wait_briefly(descriptor_, POLLIN, *clock)) throw NothingYet();
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) throw NothingYet();
    return count < 0 ? 0 : static_cast<std::size_t>(count);  // What cannot be read has ended.
}

}  // namespace moulin::tools
