#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/schedule/job.hpp"
#include "tools/options/command_line.hpp"

/// Running solve and verify under mpirun or srun.
namespace moulin::tools {

/// How many copies of this process were started together; none if no launcher says so.
[[nodiscard]] std::optional<int> launched_processes();

/// Throws InputError, with that remedy, if there are several copies, which would each do all the
/// work. The folder's lock cannot be relied on to stop those on other machines.
void require_single_process(const std::string& task,
                            const std::string& remedy = "start a single one");

using RankBody = std::function<Status(Network*)>;

/// Starts MPI, calls `body`, which must not throw, and ends MPI. Any status but success ends the
/// whole job. A build without MPI runs a job of one process alone, and else throws InputError.
[[nodiscard]] Status run_with_mpi(const RankBody& body);

/// Declares `--file-wait`.
void declare_cluster(Command& command, Job& job);

/// Calls `body`, with the job's network set if MPI's launcher started this process. Ranks must
/// agree on the program's version and on `task`. If one fails, all end with its status.
[[nodiscard]] Status run_ranks(const std::string& task, Job& job,
                               const std::function<Status()>& body);

void print_shares(const std::vector<RankShare>& shares);

}  // namespace moulin::tools
