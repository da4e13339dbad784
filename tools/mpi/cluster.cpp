#include "tools/mpi/cluster.hpp"

#include <fmt/format.h>

#include "solver/errors.hpp"
#include "tools/mpi/launcher.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

/// Checks that the ranks agree. It precedes all other messages, whose form may vary by version.
void require_same(Network& network, const std::string& own) {
    using Channel = Network::Channel;
    if (network.rank() != coordinator) {
        network.send(coordinator, Channel::report, Bytes(own.begin(), own.end()));
        static_cast<void>(network.receive(Channel::order));
        return;
    }
    for (int heard = 1; heard < network.size(); ++heard) {
        const auto [rank, bytes] = network.receive(Channel::report);
        if (const std::string other(bytes.begin(), bytes.end()); other != own) {
            throw InputError(fmt::format(
                "rank {} runs `{}`, and rank 0 runs `{}`; all need the same version and command",
                rank, other, own));
        }
    }
    for (int rank = 1; rank < network.size(); ++rank) network.send(rank, Channel::order, {});
}

}  // namespace

void ClusterOptions::declare(Command& command) {
    command.option("--file-wait", "SECONDS", file_wait_,
                   fmt::format("Under MPI: how late another rank's file may appear (default: {})",
                               Job{}.file_wait));
}

Job ClusterOptions::spread(Job job, Network* network) const {
    job.network = network;
    job.file_wait = file_wait_.value_or(job.file_wait);
    if (!(job.file_wait >= 0)) throw InputError("--file-wait must not be negative");
    return job;
}

Status ClusterOptions::run_ranks(const std::string& task, const RankBody& body) const {
    if (!is_mpi_launch()) {
        require_single_process(task, "start it with srun --mpi=pmix, or with mpirun");
        if (file_wait_) {
            throw InputError("--file-wait has no effect without MPI; leave out --file-wait");
        }
        return body(nullptr);
    }
    return run_with_mpi([&](Network* network) {
        if (network == nullptr) return body(nullptr);
        const int rank = network->rank();
        const std::string source = rank == coordinator ? "" : fmt::format("rank {}: ", rank);
        try {
            require_same(*network, fmt::format("moulin {} {}", MOULIN_VERSION, task));
            return body(network);
        } catch (const NotVisible& error) {
            const Advice advice{"use a file system that all ranks share, or raise --file-wait"};
            return report_failure(AdvisedError(error, advice), source);
        } catch (const std::exception& error) {
            return report_failure(error, source);
        }
    });
}

void print_shares(const std::vector<RankShare>& shares) {
    double all = 0;
    for (const RankShare& share : shares) all += share.seconds;
    for (std::size_t rank = 0; rank < shares.size() && all > 0; ++rank) {
        const RankShare& share = shares[rank];
        fmt::print(
            "Rank {}: {:.0f}% of the work, {} positions in {}; {} steps alone, {} shared; sent "
            "{}.\n",
            rank, 100 * share.seconds / all, count_text(share.positions),
            duration_text(share.seconds), share.steps_alone, share.steps_shared,
            bytes_text(share.bytes_sent));
    }
}

}  // namespace moulin::tools
