#include "solver/schedule/handshake.hpp"

#include <fmt/format.h>

#include "solver/cluster/message.hpp"
#include "solver/errors.hpp"

namespace moulin {

using Channel = Network::Channel;

std::vector<Worker> register_worker(const Job& job, const Rules& rules, Worker own) {
    if (!job.is_coordinator()) {
        job.network->send(coordinator, Channel::report,
                          MessageWriter().put(fingerprint(rules)).put(own).bytes());
        return {};
    }
    std::vector<Worker> workers(job.ranks(), own);
    for (int heard = 1; heard < job.ranks(); ++heard) {
        const auto [rank, bytes] = job.network->receive(Channel::report);
        MessageReader message(bytes);
        if (message.take<std::uint64_t>() != fingerprint(rules)) {
            throw InputError(fmt::format(
                "rank {} has other rules than rank 0; give all ranks the same options and files",
                rank));
        }
        workers[rank] = message.take<Worker>();
    }
    return workers;
}

void announce_folder(const Job& job, const Manifest& manifest, const FolderSignature& signature) {
    if (job.ranks() == 1) return;
    MessageWriter message;
    message.put_list(to_json(manifest)).put_list(signature());
    for (int rank = 1; rank < job.ranks(); ++rank) {
        job.network->send(rank, Channel::order, message.bytes());
    }
    for (int heard = 1; heard < job.ranks(); ++heard) {
        const auto [rank, bytes] = job.network->receive(Channel::report);
        if (MessageReader(bytes).take<bool>()) continue;
        throw NotVisible(job.folder,
                         fmt::format("rank {} does not see the same folder as rank 0", rank));
    }
}

Manifest confirm_folder(const Job& job, const FolderSignature& signature) {
    std::string manifest;
    std::string expected;
    MessageReader(job.network->receive(Channel::order).bytes)
        .take_list(manifest)
        .take_list(expected);
    const bool matches = job.wait_for_files([&] {
        try {
            return signature() == expected;
        } catch (const DatabaseError&) {
            return false;
        }
    });
    job.network->send(coordinator, Channel::report, MessageWriter().put(matches).bytes());
    return parse_manifest(manifest, manifest_path(job.folder));
}

}  // namespace moulin
