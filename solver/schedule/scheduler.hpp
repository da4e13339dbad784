#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/schedule/plan.hpp"

namespace moulin {

/// The threads and memory of one rank.
struct Worker {
    int threads = 1;
    /// The greatest `Task::largest_table` that its memory allows.
    std::uint64_t largest_table = UINT64_MAX;
};

struct Assignment {
    std::size_t task;
    std::vector<int> ranks;  ///< More than one only if the task can be shared.
};

/// Decides which ranks take which task next. It knows nothing of clocks or messages, so the same
/// decisions drive a job on many machines and its forecast.
///
/// A task's path is the costliest chain of tasks that begins with it. Of the tasks that are ready,
/// the one with the longest path goes first. A single rank takes them in the order given.
class Scheduler {
public:
    /// The tasks must outlive it, and some rank must have the memory for each.
    Scheduler(const std::vector<Task>& tasks, std::vector<Worker> workers);

    /// Gives work to the ranks that are idle, as far as there is any.
    [[nodiscard]] std::vector<Assignment> assign();
    /// The rank has done its part of a task. Returns the task if that was the last part.
    std::optional<std::size_t> release(int rank);

    double critical_path = 0;  ///< The cost of the longest path.

private:
    struct Node {
        std::vector<std::size_t> dependents;
        std::size_t waits_for = 0;
        double path = 0;
    };

    /// Adds an idle rank, if there is one that would help.
    bool add_rank(Assignment& assignment);

    const std::vector<Task>& tasks_;
    std::vector<Worker> workers_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> ready_;
    std::vector<std::optional<std::size_t>> running_;  // Each rank's task.
    double cost_left_ = 0;                             // Of the tasks that are not finished.
};

/// How long a job should take, in the unit of its tasks' costs.
struct Prediction {
    double time = 0;
    double critical_path = 0;  ///< The time with any number of ranks, if no task were shared.
    std::uint64_t bytes_exchanged = 0;
};

/// Runs the scheduler on a simulated clock.
[[nodiscard]] Prediction predict(const std::vector<Task>& tasks, int ranks, int threads);

}  // namespace moulin
