#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "indexing/sector.hpp"

namespace moulin {

/// One unit of a job's work, as the scheduler and the progress meter see it.
struct Task {
    std::vector<Sector> sectors;  ///< Those that it solves, proves, checks or repacks.
    /// The work on one thread. Only the ratios matter, so each job chooses its own unit.
    double cost = 1;
    std::uint64_t positions = 0;
    /// It waits for these sectors' files, and for any earlier task that has one as its own.
    std::vector<Sector> inputs{};
    /// In positions, among `sectors` and `inputs`. A rank needs the memory for that.
    std::uint64_t largest_table = 0;
    bool cyclic = false;  ///< It solves a cycle, which several ranks can share.
};

/// How far a long job has come. It is reported as each task begins, and once at the end.
struct Progress {
    std::size_t sectors_done = 0;
    std::size_t sectors = 0;
    double share_done = 0;        ///< Of the cost of all tasks.
    double share_under_way = 0;   ///< What the tasks that have begun will add.
    std::vector<Sector> current;  ///< Their sectors.
};

using ProgressCallback = std::function<void(const Progress&)>;

/// Keeps a callback informed, if it is set.
class ProgressMeter {
public:
    ProgressMeter(const std::vector<Task>& tasks, ProgressCallback report)
        : report_(std::move(report)) {
        for (const Task& task : tasks) {
            cost_ += task.cost;
            progress_.sectors += task.sectors.size();
        }
    }

    void begin(const Task& task) {
        progress_.current.insert(progress_.current.end(), task.sectors.begin(), task.sectors.end());
        progress_.share_under_way += task.cost / cost_;
        if (report_) report_(progress_);
    }
    void end(const Task& task) {
        for (const Sector sector : task.sectors) std::erase(progress_.current, sector);
        progress_.sectors_done += task.sectors.size();
        progress_.share_under_way -= task.cost / cost_;
        progress_.share_done += task.cost / cost_;
    }
    void finish() const {
        if (report_) report_({progress_.sectors, progress_.sectors, 1, 0, {}});
    }

private:
    ProgressCallback report_;
    Progress progress_;
    double cost_ = 0;
};

/// Calls work(task) for each task in order, in this process, and keeps `report` informed.
inline void run_in_order(const std::vector<Task>& tasks, const ProgressCallback& report,
                         const std::function<void(const Task&)>& work) {
    ProgressMeter meter(tasks, report);
    for (const Task& task : tasks) {
        meter.begin(task);
        work(task);
        meter.end(task);
    }
    meter.finish();
}

}  // namespace moulin
