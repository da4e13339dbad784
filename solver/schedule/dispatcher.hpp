#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/cluster/rank_group.hpp"
#include "solver/schedule/job.hpp"
#include "solver/schedule/scheduler.hpp"

/// How the ranks of a job work together. Every rank makes these three calls, in this order; with no
/// network the last is enough. After an exception on any rank, the caller must end them all.
namespace moulin {

/// The coordinator gets all ranks' offers, and the others get none. On the coordinator it throws
/// InputError if a rank has other rules.
[[nodiscard]] std::vector<Worker> register_worker(const Job& job, const Rules& rules, Worker own);

/// Gives every rank's store the coordinator's manifest. `signature` reads something from the folder
/// that another would not have; the coordinator throws NotVisible unless all come to read the same.
void agree_on_folder(const Job& job, SectorStore& store,
                     const std::function<std::string()>& signature);

/// Does the task that has these sectors, or this member's part of it. It returns a number for the
/// coordinator to add up, or none to stop the job.
using TaskRunner =
    std::function<std::optional<std::uint64_t>(const std::vector<Sector>&, RankGroup&)>;

struct Dispatched {
    std::uint64_t sum = 0;
    std::vector<std::size_t> finished;  ///< The tasks for which every member gave a number.
    std::optional<std::size_t> stopped_at;
    std::vector<RankShare> shares;  ///< None without a network.
};

/// Runs this rank's share of the coordinator's tasks, and keeps `job.report` informed. Only the
/// coordinator gets a result. It hands out the tasks from a second thread, and aborts the network
/// if that fails. With no network, all tasks run in order.
Dispatched run_tasks(const Job& job, const std::vector<Task>& tasks, const TaskRunner& run,
                     const std::vector<Worker>& workers = {});

}  // namespace moulin
