#include "tools/mpi/launcher.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "game/error.hpp"
#include "tools/options/numbers.hpp"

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

}  // namespace

bool is_mpi_launch() {
    return std::getenv("OMPI_COMM_WORLD_SIZE") || std::getenv("PMIX_RANK") ||
           std::getenv("PMI_RANK");
}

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

}  // namespace moulin::tools
