#include "tools/server/request_work.hpp"

#include <stdexcept>

namespace moulin::tools {

RequestWork::~RequestWork() {
    if (has_slot_) slots_.release();
}

void RequestWork::wait_for_slot() {
    while (!has_slot_) {
        has_slot_ = slots_.try_acquire_for(check_interval);
        if (!has_slot_) require_client();
    }
}

void RequestWork::check() {
    constexpr std::uint64_t many_lookups = 100'000;
    constexpr std::uint64_t lookups_a_reading = 16;  // The clock costs as much as a quick lookup.
    if (++lookups_ == many_lookups) wait_for_slot();
    if (lookups_ % lookups_a_reading != 0 || Clock::now() < next_check_) return;
    require_client();
    next_check_ = Clock::now() + check_interval;
}

void RequestWork::require_client() const {
    // Not one of our own errors, which a route may note for one item and then go on.
    if (client_has_left_()) throw std::runtime_error("the client closed its end of the connection");
}

}  // namespace moulin::tools
