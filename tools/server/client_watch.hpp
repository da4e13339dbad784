#pragma once

#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>

namespace moulin::tools {

/// Hangs up on clients that keep the server waiting: when their time is up, or when a newcomer
/// needs their place. libmicrohttpd does neither, since its time-out starts anew with every byte
/// and it turns a newcomer away when it is full. Any thread may call any function.
///
/// It only shuts sockets down, which the library sees as the client leaving.
class ClientWatch {
public:
    using Clock = std::chrono::steady_clock;
    /// The time of a client that waits for the server.
    static constexpr Clock::time_point not_awaited = Clock::time_point::max();

    /// How many clients there is room for, within the limit on open files.
    [[nodiscard]] static std::size_t places() {
        constexpr rlim_t most = 400;
        rlimit files{};
        if (getrlimit(RLIMIT_NOFILE, &files) != 0) return most;
        // A client takes a socket, and a sector's file while a block is read for it.
        return std::clamp<rlim_t>(files.rlim_cur * 2 / 5, 1, most);
    }

    /// If all places are taken, it drops the client that has kept the server waiting longest.
    void add(int socket) {
        const std::lock_guard lock(mutex_);
        while (awaited_since_.size() >= places()) {
            const auto slowest = std::ranges::min_element(awaited_since_, {}, &Client::second);
            if (slowest->second == not_awaited) break;
            shutdown(slowest->first, SHUT_RDWR);
            awaited_since_.erase(slowest);
        }
        awaited_since_[socket] = Clock::now();
    }

    /// Call before the socket is closed, since its number will be used again.
    void remove(int socket) {
        const std::lock_guard lock(mutex_);
        awaited_since_.erase(socket);
    }

    /// Notes since when the server waits for the client. False if the client has been dropped.
    bool await(int socket, Clock::time_point since = Clock::now()) {
        const std::lock_guard lock(mutex_);
        if (!awaited_since_.contains(socket)) return false;
        awaited_since_[socket] = since;
        return true;
    }

    void drop_those_slower_than(Clock::duration timeout) {
        const std::lock_guard lock(mutex_);
        std::erase_if(awaited_since_, [limit = Clock::now() - timeout](const Client& client) {
            if (client.second < limit) shutdown(client.first, SHUT_RDWR);
            return client.second < limit;
        });
    }

private:
    using Client = std::pair<const int, Clock::time_point>;

    std::mutex mutex_;
    std::map<int, Clock::time_point> awaited_since_;  // By socket.
};

}  // namespace moulin::tools
