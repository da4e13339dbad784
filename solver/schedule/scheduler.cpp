#include "solver/schedule/scheduler.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "solver/schedule/cost_model.hpp"

namespace moulin {

Scheduler::Scheduler(const std::vector<Task>& tasks, std::vector<Worker> workers)
    : tasks_(tasks), workers_(std::move(workers)), nodes_(tasks.size()), running_(workers_.size()) {
    std::map<Sector, std::size_t> made_by;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        for (const Sector input : tasks[task].inputs) {
            const auto found = made_by.find(input);
            if (found == made_by.end()) continue;
            nodes_[found->second].dependents.push_back(task);
            ++nodes_[task].waits_for;
        }
        for (const Sector sector : tasks[task].sectors) made_by[sector] = task;
        if (nodes_[task].waits_for == 0) ready_.push_back(task);
        cost_left_ += tasks[task].cost;
    }
    for (std::size_t task = tasks.size(); task-- > 0;) {
        Node& node = nodes_[task];
        for (const std::size_t later : node.dependents) {
            node.path = std::max(node.path, nodes_[later].path);
        }
        node.path += tasks[task].cost;
        critical_path = std::max(critical_path, node.path);
    }
}

std::vector<Assignment> Scheduler::assign() {
    std::ranges::sort(ready_, [&](std::size_t a, std::size_t b) {
        const bool in_order = workers_.size() == 1 || nodes_[a].path == nodes_[b].path;
        return in_order ? a < b : nodes_[a].path > nodes_[b].path;
    });
    // If a path is longer than one rank's share of all the work, the other ranks would be idle
    // towards its end. Its first task therefore gets more ranks, before shorter paths get any.
    const double fair_share = cost_left_ / static_cast<double>(workers_.size());
    std::vector<Assignment> started;
    for (const std::size_t task : std::exchange(ready_, {})) {
        Assignment assignment{task, {}};
        const double rest_of_path = nodes_[task].path - tasks_[task].cost;
        for (int ranks = 1; add_rank(assignment); ++ranks) {
            if (rest_of_path + cost_on(tasks_[task], ranks, 1).cost <= fair_share) break;
        }
        if (assignment.ranks.empty()) {
            ready_.push_back(task);
        } else {
            started.push_back(std::move(assignment));
        }
    }
    for (Assignment& assignment : started) {
        while (add_rank(assignment)) {  // Ranks that are still idle help where they can.
        }
    }
    return started;
}

std::optional<std::size_t> Scheduler::release(int rank) {
    const std::size_t task = *std::exchange(running_[rank], std::nullopt);
    if (std::ranges::count(running_, task) > 0) return std::nullopt;
    cost_left_ -= tasks_[task].cost;
    for (const std::size_t later : nodes_[task].dependents) {
        if (--nodes_[later].waits_for == 0) ready_.push_back(later);
    }
    return task;
}

bool Scheduler::add_rank(Assignment& assignment) {
    const Task& task = tasks_[assignment.task];
    const int members = static_cast<int>(assignment.ranks.size());
    for (int rank = 0; rank < std::ssize(workers_); ++rank) {
        if (running_[rank] || workers_[rank].largest_table < task.largest_table) continue;
        constexpr double least_gain = 0.02;
        const auto cost = [&](int ranks) {
            return cost_on(task, ranks, workers_[rank].threads).cost;
        };
        if (members > 0 && cost(members + 1) >= cost(members) * (1 - least_gain)) return false;
        running_[rank] = assignment.task;
        assignment.ranks.push_back(rank);
        return true;
    }
    return false;
}

Prediction predict(const std::vector<Task>& tasks, int ranks, int threads) {
    Scheduler scheduler(tasks, std::vector(ranks, Worker{threads}));
    Prediction prediction{0, scheduler.critical_path / threads, 0};
    std::multimap<double, std::vector<int>> ends;
    for (;;) {
        for (auto& [task, group] : scheduler.assign()) {
            const SharedCost shared = cost_on(tasks[task], static_cast<int>(group.size()), threads);
            prediction.bytes_exchanged += shared.bytes;
            ends.emplace(prediction.time + shared.cost, std::move(group));
        }
        if (ends.empty()) return prediction;
        const auto first = ends.extract(ends.begin());
        prediction.time = first.key();
        for (const int rank : first.mapped()) scheduler.release(rank);
    }
}

}  // namespace moulin
