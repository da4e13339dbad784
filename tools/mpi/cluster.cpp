#include "tools/mpi/cluster.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "solver/errors.hpp"
#include "tools/options/numbers.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

/// The variable that holds the number of processes, if one is set. Slurm's comes last, because the
/// ranks of an mpirun inherit it from the step that started mpirun's daemons. SLURM_NTASKS would
/// not do: a batch script has that too, and runs its commands once.
const char* size_variable() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (std::getenv(name) != nullptr) return name;
    }
    return nullptr;
}

/// Whether a launcher offers this process the means to join others by MPI.
bool is_mpi_launch() {
    return std::getenv("OMPI_COMM_WORLD_SIZE") || std::getenv("PMIX_RANK") ||
           std::getenv("PMI_RANK");
}

/// Checks that the ranks agree. It precedes all other messages, whose form may vary by version.
void require_same(Network& network, const std::string& own) {
    using Channel = Network::Channel;
    if (network.rank != coordinator) {
        network.send(coordinator, Channel::report, Bytes(own.begin(), own.end()));
        static_cast<void>(network.receive(Channel::order));
        return;
    }
    for (int heard = 1; heard < network.size; ++heard) {
        const auto [rank, bytes] = network.receive(Channel::report);
        if (const std::string other(bytes.begin(), bytes.end()); other != own) {
            throw InputError(fmt::format(
                "rank {} runs `{}`, and rank 0 runs `{}`; all need the same version and command",
                rank, other, own));
        }
    }
    for (int rank = 1; rank < network.size; ++rank) network.send(rank, Channel::order, {});
}

}  // namespace

std::optional<int> launched_processes() {
    const char* const name = size_variable();
    return name == nullptr ? std::nullopt : parse_decimal<int>(std::getenv(name));
}

void require_single_process(const std::string& task, const std::string& remedy) {
    const int processes = launched_processes().value_or(1);
    if (processes <= 1) return;
    throw InputError(fmt::format(
        "{} was started as {} processes that cannot share the work; {}. If no other works on this "
        "folder, unset {}",
        task, processes, remedy, size_variable()));
}

void declare_cluster(Command& command, Job& job) {
    command.option("--file-wait", "SECONDS", job.file_wait,
                   fmt::format("Under MPI: how late another rank's file may appear (default: {})",
                               default_file_wait));
}

Status run_ranks(const std::string& task, Job& job, const std::function<Status()>& body) {
    if (!is_mpi_launch()) {
        require_single_process(task, "start it with srun --mpi=pmix, or with mpirun");
        if (!job.file_wait) return body();
        throw InputError("--file-wait has no effect without MPI; leave out --file-wait");
    }
    if (!(job.file_wait.value_or(0) >= 0)) throw InputError("--file-wait must not be negative");
    return run_with_mpi([&](Network* network) {
        if (network == nullptr) return body();
        job.network = network;
        const int rank = network->rank;
        const std::string source = rank == coordinator ? "" : fmt::format("rank {}: ", rank);
        try {
            require_same(*network, fmt::format("moulin {} {}", MOULIN_VERSION, task));
            return body();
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
