#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <optional>
#include <thread>

#include "game/error.hpp"
#include "tools/mpi/cluster.hpp"

namespace moulin::tools {
namespace {

/// MPI's own errors end the job, as they do by default, so no call here checks its result.
class MpiNetwork final : public Network {
public:
    MpiNetwork() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        MPI_Comm machine{};
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        MPI_Comm_size(machine, &local_ranks);
        MPI_Comm_free(&machine);
    }

    void send(int to, Channel channel, ByteView bytes) override {
        MPI_Send(bytes.data(), length(bytes), MPI_BYTE, to, tag(channel), MPI_COMM_WORLD);
    }

    [[nodiscard]] Message receive(Channel channel) override {
        return receive(MPI_ANY_SOURCE, tag(channel), std::chrono::microseconds(2000));
    }

    [[nodiscard]] Bytes send_receive(int to, ByteView bytes, int from) override {
        MPI_Request sending{};
        MPI_Isend(bytes.data(), length(bytes), MPI_BYTE, to, group_tag, MPI_COMM_WORLD, &sending);
        Message message = receive(from, group_tag, std::chrono::microseconds(200));
        MPI_Wait(&sending, MPI_STATUS_IGNORE);
        return std::move(message.bytes);
    }

    void abort(const std::exception& error) override {
        MPI_Abort(MPI_COMM_WORLD, static_cast<int>(report_failure(error)));
    }

private:
    static constexpr int group_tag = 100;

    static int tag(Channel channel) { return static_cast<int>(channel); }

    static int length(ByteView bytes) {
        if (bytes.size() > std::numeric_limits<int>::max())
            throw Error("a message is too long for MPI");
        return static_cast<int>(bytes.size());
    }

    /// MPI_Recv would spin, and take a core from the threads that have work.
    static Message receive(int from, int tag, std::chrono::microseconds longest_pause) {
        constexpr int eager_polls = 20;
        MPI_Message found{};
        MPI_Status status{};
        std::chrono::microseconds pause{10};
        for (int polls = 0, arrived = 0;; polls = std::min(polls + 1, eager_polls)) {
            MPI_Improbe(from, tag, MPI_COMM_WORLD, &arrived, &found, &status);
            if (arrived != 0) break;
            if (polls == eager_polls)
                std::this_thread::sleep_for(pause = std::min(2 * pause, longest_pause));
        }
        int count = 0;
        MPI_Get_count(&status, MPI_BYTE, &count);
        Message message{status.MPI_SOURCE, Bytes(count)};
        MPI_Mrecv(message.bytes.data(), count, MPI_BYTE, &found, MPI_STATUS_IGNORE);
        return message;
    }
};

}  // namespace

Status run_with_mpi(const RankBody& body) {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &threading);
    MpiNetwork network;
    // Under another MPI's launcher each process would take itself for the only one.
    const std::optional<int> launched = launched_processes();
    Status status = Status::success;
    if (launched && *launched != network.size) {
        status = report_failure(InputError("this launcher is not that of the MPI in this moulin"));
    } else if (threading < MPI_THREAD_MULTIPLE) {
        status = report_failure(Error("this MPI cannot serve two threads at once"));
    } else {
        status = body(&network);
    }
    std::fflush(stdout);
    if (status != Status::success) MPI_Abort(MPI_COMM_WORLD, static_cast<int>(status));
    MPI_Finalize();
    return status;
}

}  // namespace moulin::tools
