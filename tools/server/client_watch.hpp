#pragma once

#include <chrono>
#include <cstddef>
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

    explicit ClientWatch(std::size_t capacity) : capacity_(capacity) {}

    /// If all places are taken, it drops the client that has kept the server waiting longest.
    void add(int socket);
    /// Call before the socket is closed, since its number will be used again.
    void remove(int socket);

    /// The server waits for the client from now on. False if the client has been dropped.
    bool restart_clock(int socket) { return set_clock(socket, Clock::now()); }
    /// The client waits for the server. False if it has been dropped.
    bool stop_clock(int socket) { return set_clock(socket, stopped); }

    void drop_those_slower_than(Clock::duration timeout);

private:
    static constexpr Clock::time_point stopped = Clock::time_point::max();

    bool set_clock(int socket, Clock::time_point since);

    std::size_t capacity_;
    std::mutex mutex_;
    std::map<int, Clock::time_point> awaited_since_;  // By socket.
};

}  // namespace moulin::tools
