#pragma once

#include <functional>
#include <future>
#include <utility>

#include "indexing/sector.hpp"

namespace moulin {

/// Runs the writes to sectors' files one after another, so that computing need not wait for the
/// disk. Until `enable` is called, each write runs at once on the caller's thread. Its
/// destructor waits for the last write.
class BackgroundWriter {
public:
    void enable() { enabled_ = true; }

    /// Waits for the previous write, and starts this one. A later call throws its error.
    void submit(Sector sector, std::function<void()> write) {
        wait();
        if (!enabled_) return write();
        sector_ = sector;
        running_ = std::async(std::launch::async, std::move(write));
    }
    void wait() {
        if (running_.valid()) running_.get();
    }
    /// Waits only if that sector's file is being written.
    void wait_for(Sector sector) {
        if (sector == sector_) wait();
    }

private:
    bool enabled_ = false;
    Sector sector_;
    std::future<void> running_;
};

}  // namespace moulin
