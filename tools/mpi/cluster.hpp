#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/schedule/job.hpp"
#include "tools/options/command_line.hpp"

/// Running solve and verify under mpirun or srun.
namespace moulin::tools {

using RankBody = std::function<Status(Network*)>;

/// Starts MPI, calls `body`, which must not throw, and ends MPI. Any status but success ends the
/// whole job. A build without MPI runs a job of one process alone, and else throws InputError.
[[nodiscard]] Status run_with_mpi(const RankBody& body);

class ClusterOptions {
public:
    void declare(Command& command);
    /// Calls body(network) if MPI's launcher started this process, and else body(nullptr). Ranks
    /// must agree on the program's version and on `task`. If one fails, all end with its status.
    [[nodiscard]] Status run_ranks(const std::string& task, const RankBody& body) const;
    /// The job as one rank of that network runs it.
    [[nodiscard]] Job spread(Job job, Network* network) const;

private:
    std::optional<double> file_wait_;
};

void print_shares(const std::vector<RankShare>& shares);

}  // namespace moulin::tools
