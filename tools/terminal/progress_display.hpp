#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "solver/schedule/job.hpp"

namespace moulin::tools {

/// Shows a long job on standard error. Once it has run for a second, a terminal gets one line with
/// the count so far and the time. A job of sectors gets a bar instead, and where there is no
/// terminal a plain line now and then.
///
/// Its thread inherits the mask of signals, so make it after any StopSignals.
class ProgressDisplay {
public:
    /// `title` begins each line, such as "solving". `total` is what the count will reach, if known.
    explicit ProgressDisplay(std::string title, std::uint64_t total = 0);
    ProgressDisplay(const ProgressDisplay&) = delete;
    ProgressDisplay& operator=(const ProgressDisplay&) = delete;
    ~ProgressDisplay() { end(); }

    void add(std::uint64_t count = 1) { count_ += count; }
    /// Makes this the display of a job of sectors.
    [[nodiscard]] ProgressCallback callback();

    /// Erases the line, and draws no more.
    void end();
    /// Call before printing a result. Unless results go to a file they may reach the terminal, also
    /// through a pipe, so the display ends and they show the progress themselves.
    void yield_to_results();
    /// Calls `yield_to_results`, then `write_output`.
    void write(std::string_view result);

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    void tick();
    void draw_count();
    void draw_sectors();
    void show(const std::string& line);

    const std::string title_;
    const std::uint64_t total_;
    const bool terminal_;
    const bool results_go_to_file_;
    std::atomic<std::uint64_t> count_ = 0;
    std::mutex mutex_;  // Guards the four below.
    std::optional<Progress> progress_;
    Clock::time_point started_ = Clock::now();
    Clock::time_point reported_;
    bool drawn_ = false;
    std::promise<void> ended_;
    std::thread ticker_;
};

/// Such as "0.4 s", "2 min 05 s" or "1 h 20 min".
[[nodiscard]] std::string duration_text(double seconds);
/// Such as "2.61 GB", in powers of 1000.
[[nodiscard]] std::string bytes_text(std::uint64_t bytes);
/// Such as "26,901,000".
[[nodiscard]] std::string count_text(std::uint64_t count);

}  // namespace moulin::tools
