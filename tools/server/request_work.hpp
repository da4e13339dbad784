#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <semaphore>

namespace moulin::tools {

inline constexpr int max_long_requests = 4;

/// A long request runs only while it holds one of these.
using WorkSlots = std::counting_semaphore<max_long_requests>;

/// Keeps the work on one request within bounds. Once the client has left, its functions throw.
class RequestWork {
public:
    /// Both must outlive it.
    RequestWork(WorkSlots& slots, const std::function<bool()>& client_has_left)
        : slots_(slots), client_has_left_(client_has_left) {}
    RequestWork(const RequestWork&) = delete;
    RequestWork& operator=(const RequestWork&) = delete;
    ~RequestWork();

    /// Returns at once if the request has one.
    void wait_for_slot();
    /// Call for each lookup. A request that has made very many waits for a slot.
    void check();

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds check_interval{100};

    void require_client() const;

    WorkSlots& slots_;
    const std::function<bool()>& client_has_left_;
    bool has_slot_ = false;
    std::uint64_t lookups_ = 0;
    Clock::time_point next_check_ = Clock::now() + check_interval;
};

}  // namespace moulin::tools
