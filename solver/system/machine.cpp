#include "solver/system/machine.hpp"

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

namespace moulin {
namespace fs = std::filesystem;
namespace {

/// The limits in these files, for each of this process's control groups of one controller, and for
/// all their ancestors. Version 2 lists no controller. Only Linux has such files.
std::vector<std::vector<double>> group_limits(const fs::path& root, const std::string& controller,
                                              const std::vector<const char*>& files) {
    std::vector<std::vector<double>> found;
    const auto read = [&](const fs::path& folder) {
        std::vector<double>& limits = found.emplace_back();
        for (const char* name : files) {
            std::ifstream file(folder / name);  // No limit is written as "max" or -1.
            for (double limit = 0; file >> limit && limit > 0;) limits.push_back(limit);
        }
    };
    std::ifstream list(root / "proc/self/cgroup");
    for (std::string number, names, path;
         getline(list, number, ':') && getline(list, names, ':') && getline(list, path);) {
        const bool listed = (',' + names + ',').find(',' + controller + ',') != std::string::npos;
        if (!listed && !names.empty()) continue;
        fs::path folder = root / "sys/fs/cgroup" / names;
        read(folder);
        for (const fs::path& part : fs::path(path).relative_path()) read(folder /= part);
    }
    return found;
}

}  // namespace

int usable_threads(const fs::path& root) {
    double threads = omp_get_num_procs();
    const std::vector files{"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"};
    for (const std::vector<double>& quota : group_limits(root, "cpu", files)) {
        if (quota.size() == 2) threads = std::min(threads, std::ceil(quota[0] / quota[1]));
    }
    return static_cast<int>(threads);
}

std::uint64_t usable_memory(const fs::path& root) {
    double bytes = static_cast<double>(::sysconf(_SC_PHYS_PAGES)) *
                   static_cast<double>(::sysconf(_SC_PAGESIZE));
    for (const auto& limits :
         group_limits(root, "memory", {"memory.max", "memory.limit_in_bytes"})) {
        for (const double limit : limits) bytes = std::min(bytes, limit);
    }
    // Batch systems often cap a job by `ulimit` instead of a control group.
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0) {
            bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
        }
    }
    return static_cast<std::uint64_t>(bytes);
}

std::uint64_t free_disk(const fs::path& folder) {
    std::error_code error;
    fs::path existing = fs::absolute(folder);
    while (!fs::exists(existing, error) && existing.has_relative_path()) {
        existing = existing.parent_path();
    }
    return fs::space(existing, error).available;  // The largest number, if it is unknown.
}

}  // namespace moulin
