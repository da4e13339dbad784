#include "tools/terminal/timed_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "tools/terminal/stop_signals.hpp"

namespace moulin::tools {

void wait_for(int descriptor, short event, const Clock& clock, const std::function<void()>& tick) {
    constexpr Duration longest{100};  // A stop signal is blocked, so it would not end the wait.
    while (!clock.expired()) {
        const Duration timeout = std::min(clock.remaining().value_or(longest), longest);
        pollfd request{descriptor, event, 0};
        const bool ready = ::poll(&request, 1, static_cast<int>(timeout.count())) > 0;
        // A shutdown signals the engines too, and their end must not pass for a forfeit.
        throw_if_stopped();
        if (ready) return;
        if (tick) tick();
    }
    throw Concession{Forfeit::time};
}

ByteSource timed_input(int descriptor, const Clock& clock, const std::function<void()>& tick) {
    return [descriptor, &clock, tick](std::span<char> buffer) -> std::size_t {
        for (;;) {
            wait_for(descriptor, POLLIN, clock, tick);
            const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
            if (count >= 0) return static_cast<std::size_t>(count);
            if (errno != EINTR && errno != EAGAIN) return 0;  // What cannot be read has ended.
        }
    };
}

}  // namespace moulin::tools
