#pragma once

#include <poll.h>
#include <sys/socket.h>

#include <chrono>
#include <cstdint>
#include <semaphore>
#include <stdexcept>

namespace moulin::tools {

/// Keeps the work on one request within bounds. Once the client has left, its functions throw.
class RequestWork {
public:
    static constexpr int max_long_requests = 4;
    /// A long request runs only while it holds one of these.
    using Slots = std::counting_semaphore<max_long_requests>;

    RequestWork(Slots& slots, int socket) : slots_(slots), socket_(socket) {}
    RequestWork(const RequestWork&) = delete;
    RequestWork& operator=(const RequestWork&) = delete;
    ~RequestWork() {
        if (has_slot_) slots_.release();
    }

    /// Returns at once if the request has one.
    void wait_for_slot() {
        while (!has_slot_) {
            has_slot_ = slots_.try_acquire_for(check_interval);
            require_client();
        }
    }

    /// Call for each lookup. A request that has made very many waits for a slot.
    void check() {
        if (++lookups_ == many_lookups) wait_for_slot();
        if (lookups_ % lookups_a_reading == 0) require_client();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds check_interval{100};
    static constexpr std::uint64_t many_lookups = 100'000;
    static constexpr std::uint64_t lookups_a_reading = 16;  // The clock costs as much as a lookup.

    void require_client() {
        if (Clock::now() < next_check_) return;
        pollfd input{socket_, POLLIN, 0};
        if (char next = 0; poll(&input, 1, 0) > 0 && recv(socket_, &next, 1, MSG_PEEK) <= 0) {
            // Not one of our own errors, which a route may note for one item and then go on.
            throw std::runtime_error("the client closed its end of the connection");
        }
        next_check_ = Clock::now() + check_interval;
    }

    Slots& slots_;
    int socket_;
    bool has_slot_ = false;
    std::uint64_t lookups_ = 0;
    Clock::time_point next_check_ = Clock::now() + check_interval;
};

}  // namespace moulin::tools
