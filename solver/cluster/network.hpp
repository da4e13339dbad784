#pragma once

#include <cstdint>
#include <exception>

#include "db/storage/file.hpp"

namespace moulin {

/// The rank that hands out the tasks, shows progress and writes the manifest.
inline constexpr int coordinator = 0;

/// Carries messages between the ranks, which are the processes of one job. Two threads may use it
/// at once. The command implements it with MPI.
class Network {
public:
    /// Orders go from the coordinator to a rank, and reports come back.
    enum class Channel : std::uint8_t { order, report };
    struct Message {
        int from;
        Bytes bytes;
    };

    virtual ~Network() = default;

    virtual void send(int to, Channel channel, ByteView bytes) = 0;
    /// Waits for a message from any rank.
    [[nodiscard]] virtual Message receive(Channel channel) = 0;
    /// Sends to one rank while it receives from another.
    [[nodiscard]] virtual Bytes send_receive(int to, ByteView bytes, int from) = 0;

    /// Ends every rank because of this error, whatever they are waiting for. It need not return.
    virtual void abort(const std::exception& error) = 0;

    int rank = coordinator;  ///< This process's own.
    int size = 1;
    int local_ranks = 1;  ///< Those on this rank's machine, itself included.
};

}  // namespace moulin
