#pragma once

#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "solver/plan.hpp"

namespace moulin {

/// How far a long job has come. It is reported before each step, and once at the end.
struct Progress {
    std::size_t sectors_done = 0;
    std::size_t sectors = 0;
    double share_done = 0;        ///< Of the expected time.
    double share_under_way = 0;   ///< What the step that now begins will add.
    std::vector<Sector> current;  ///< That step's sectors.
};

using ProgressCallback = std::function<void(const Progress&)>;

/// Calls work(step) for each step in order, and keeps `report` informed if it is set.
template <class Work>
void run_steps(const std::vector<Step>& steps, const ProgressCallback& report, Work work) {
    Progress progress;
    double total = 0;
    for (const Step& step : steps) {
        total += step.seconds;
        progress.sectors += step.sectors.size();
    }
    for (const Step& step : steps) {
        progress.current = step.sectors;
        progress.share_under_way = step.seconds / total;
        if (report) report(progress);
        work(step);
        progress.sectors_done += step.sectors.size();
        progress.share_done += progress.share_under_way;
    }
    if (report) report({progress.sectors, progress.sectors, 1, 0, {}});
}

}  // namespace moulin
