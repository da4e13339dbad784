#include "game/error.hpp"
#include "tools/mpi/cluster.hpp"

namespace moulin::tools {

Status run_with_mpi(const RankBody& body) {
    if (launched_processes() == 1) return body(nullptr);
    throw InputError(
        "this moulin was built without MPI, so its ranks could not share the work; install "
        "libopenmpi-dev and build it again, or run it without a launcher");
}

}  // namespace moulin::tools
