#include "tools/server/client_watch.hpp"

#include <sys/socket.h>

#include <algorithm>

namespace moulin::tools {

void ClientWatch::add(int socket) {
    const std::lock_guard lock(mutex_);
    while (awaited_since_.size() >= std::max<std::size_t>(capacity_, 1)) {
        const auto slowest = std::ranges::min_element(
            awaited_since_, {}, [](const auto& client) { return client.second; });
        if (slowest->second == stopped) break;
        shutdown(slowest->first, SHUT_RDWR);
        awaited_since_.erase(slowest);
    }
    awaited_since_[socket] = Clock::now();
}

void ClientWatch::remove(int socket) {
    const std::lock_guard lock(mutex_);
    awaited_since_.erase(socket);
}

void ClientWatch::drop_those_slower_than(Clock::duration timeout) {
    const std::lock_guard lock(mutex_);
    std::erase_if(awaited_since_, [limit = Clock::now() - timeout](const auto& client) {
        if (client.second < limit) shutdown(client.first, SHUT_RDWR);
        return client.second < limit;
    });
}

bool ClientWatch::set_clock(int socket, Clock::time_point since) {
    const std::lock_guard lock(mutex_);
    const auto found = awaited_since_.find(socket);
    if (found == awaited_since_.end()) return false;
    found->second = since;
    return true;
}

}  // namespace moulin::tools
