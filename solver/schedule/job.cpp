#include "solver/schedule/job.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "db/format/manifest.hpp"
#include "db/storage/file.hpp"
#include "game/error.hpp"
#include "solver/system/machine.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

bool is_ours(const fs::path& name) {
    return name.extension() == ".mdb" || name == manifest_path({});
}

}  // namespace

int Job::thread_count(std::uint64_t positions) const {
    if (threads && (*threads < 1 || *threads > max_threads)) {
        throw InputError("the number of threads must be from 1 to " + std::to_string(max_threads));
    }
    if (threads) return *threads;
    const int fair_share = static_cast<int>(std::thread::hardware_concurrency()) / local_ranks();
    const int offered =
        local_ranks() == 1 ? usable_threads() : std::clamp(fair_share, 1, usable_threads());
    // OpenMP's threads spin at each barrier. On a busy machine that costs a small game, whose loops
    // take microseconds, many times its own work.
    constexpr std::uint64_t positions_a_thread = 50'000'000;
    return static_cast<int>(std::min<std::uint64_t>(offered, 1 + positions / positions_a_thread));
}

bool Job::wait_for_files(const std::function<bool()>& visible) const {
    const auto start = std::chrono::steady_clock::now();
    while (!visible()) {
        const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
        if (waited.count() > file_wait) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

void remove_leftovers(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == AtomicFile::suffix && is_ours(entry.path().stem())) {
            fs::remove(entry.path());
        }
    }
}

std::uint64_t database_bytes(const fs::path& folder) {
    std::uint64_t bytes = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_ours(entry.path().filename()) && entry.is_regular_file()) bytes += entry.file_size();
    }
    return bytes;
}

}  // namespace moulin
