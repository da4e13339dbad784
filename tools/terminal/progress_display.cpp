#include "tools/terminal/progress_display.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {

using namespace std::chrono_literals;

ProgressDisplay::ProgressDisplay(std::string title, std::uint64_t total)
    : title_(std::move(title)),
      total_(total),
      terminal_(can_redraw(STDERR_FILENO)),
      results_go_to_file_(::isatty(STDOUT_FILENO) == 0 &&
                          ::lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0) {
    if (terminal_) ticker_ = std::thread(&ProgressDisplay::tick, this);
}

ProgressCallback ProgressDisplay::callback() {
    const std::lock_guard starting(mutex_);
    progress_.emplace();
    if (!ticker_.joinable()) ticker_ = std::thread(&ProgressDisplay::tick, this);
    return [this](const Progress& progress) {
        const std::lock_guard lock(mutex_);
        const bool first = reported_ == Clock::time_point();
        progress_ = progress;
        reported_ = Clock::now();
        if (first) started_ = reported_;
        if (first || progress.sectors_done == progress.sectors) draw_sectors();
    };
}

void ProgressDisplay::end() {
    if (!ticker_.joinable()) return;
    ended_.set_value();
    ticker_.join();
    ended_ = {};
    if (drawn_) write_standard_error(erase_line);
}

void ProgressDisplay::yield_to_results() {
    if (!results_go_to_file_) end();
}

void ProgressDisplay::write(std::string_view result) {
    yield_to_results();
    write_output(result);
}

void ProgressDisplay::tick() {
    const std::future<void> ended = ended_.get_future();
    while (ended.wait_for(terminal_ ? 200ms : 5s) == std::future_status::timeout) {
        const std::lock_guard lock(mutex_);
        progress_ ? draw_sectors() : draw_count();
    }
}

void ProgressDisplay::show(const std::string& line) {
    if (!terminal_) return write_standard_error(line + '\n');
    // A job in the background would write over the shell's prompt.
    const pid_t foreground = ::tcgetpgrp(STDERR_FILENO);
    drawn_ = foreground < 0 || foreground == ::getpgrp();
    if (drawn_) write_standard_error(erase_line + line);
}

void ProgressDisplay::draw_count() {
    const Seconds time = Clock::now() - started_;
    if (time < 1s) return;
    std::string line = title_;
    if (count_ > 0 || total_ > 0) line += ": " + count_text(count_);
    if (total_ > 0) line += " of " + count_text(total_);
    show(fmt::format("{} ({})", line, duration_text(time.count())));
}

void ProgressDisplay::draw_sectors() {
    if (!progress_ || progress_->sectors == 0) return;
    double share = progress_->share_done;
    std::string left;
    // The first steps are too small to show the pace.
    if (share > 0.005 && progress_->sectors_done < progress_->sectors) {
        const Seconds whole = (reported_ - started_) / share;
        share += std::min(progress_->share_under_way, (Clock::now() - reported_) / whole);
        left = ", " + duration_text(std::ceil(whole.count() * (1 - share))) + " left";
    }
    std::string line = fmt::format("{:3.0f}%, {} of {} sectors{}", std::floor(100 * share),
                                   progress_->sectors_done, progress_->sectors, left);
    if (terminal_) {
        constexpr int width = 20;
        const std::string bar(std::min(width, static_cast<int>(share * width)), '#');
        line = fmt::format("[{:.<{}}] {}", bar, width, line);
    }
    show(title_ + ' ' + line);
}

std::string duration_text(double seconds) {
    const auto whole = static_cast<std::uint64_t>(std::round(seconds));
    if (seconds < 10) return fmt::format("{:.1f} s", seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string bytes_text(std::uint64_t bytes) {
    if (bytes < 1000) return fmt::format("{} bytes", bytes);
    auto size = static_cast<double>(bytes) / 1000;
    std::string_view prefixes = "kMGTPE";
    for (; size >= 999.5; size /= 1000) prefixes.remove_prefix(1);
    return fmt::format("{:.3g} {}B", size, prefixes.front());
}

std::string count_text(std::uint64_t count) {
    if (count < 1000) return std::to_string(count);
    return fmt::format("{},{:03}", count_text(count / 1000), count % 1000);
}

}  // namespace moulin::tools
