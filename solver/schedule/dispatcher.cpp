#include "solver/schedule/dispatcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include "solver/errors.hpp"

namespace moulin {
namespace {

using Channel = Network::Channel;

/// A rank's answer to an order.
struct Report {
    std::optional<std::uint64_t> number{};  ///< As the TaskRunner has returned it.
    double seconds = 0;
    std::uint64_t bytes_sent = 0;
    bool failed = false;
};

/// Notes the tasks that begin and end, and reports the progress.
class Ledger {
public:
    Ledger(const std::vector<Task>& tasks, const ProgressCallback& report)
        : tasks_(tasks), report_(report) {
        for (const Task& task : tasks) {
            cost_ += task.cost;
            progress_.sectors += task.sectors.size();
        }
    }

    void begin(std::size_t task) {
        progress_.share_under_way += tasks_[task].cost / cost_;
        if (report_) report_(progress_);
    }
    void end(std::size_t task, bool stops) {
        if (stops) {
            result.stopped_at = std::min(task, result.stopped_at.value_or(task));
            return;
        }
        result.finished.push_back(task);
        progress_.sectors_done += tasks_[task].sectors.size();
        progress_.share_under_way -= tasks_[task].cost / cost_;
        progress_.share_done += tasks_[task].cost / cost_;
        if (report_ && is_over()) report_({progress_.sectors, progress_.sectors, 1, 0});
    }
    [[nodiscard]] bool is_over() const { return result.finished.size() == tasks_.size(); }

    Dispatched result;

private:
    const std::vector<Task>& tasks_;
    const ProgressCallback& report_;
    Progress progress_;
    double cost_ = 0;
};

/// Tries `visible` until it holds, for up to the job's `file_wait`. A shared file system may show
/// one machine's new file to another only after a while.
bool comes_to_be_seen(const Job& job, const std::function<bool()>& visible) {
    const auto start = std::chrono::steady_clock::now();
    while (!visible()) {
        const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
        if (waited.count() > job.file_wait.value_or(default_file_wait)) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

void await_sectors(const Job& job, const std::vector<Sector>& sectors) {
    const FolderStorage folder(job.folder);
    for (const Sector sector : sectors) {
        if (comes_to_be_seen(job, [&] { return folder.contains(sector_file(sector)); })) continue;
        throw NotVisible(sector_path(job.folder, sector),
                         "it is solved, but has not appeared here");
    }
}

Dispatched run_alone(const Job& job, const std::vector<Task>& tasks, const TaskRunner& run) {
    Ledger ledger(tasks, job.report);
    RankGroup alone;
    for (std::size_t task = 0; task < tasks.size() && !ledger.result.stopped_at; ++task) {
        ledger.begin(task);
        const std::optional<std::uint64_t> number = run(tasks[task].sectors, alone);
        ledger.result.sum += number.value_or(0);
        ledger.end(task, !number);
    }
    return ledger.result;
}

/// Sends orders and reads reports, until the tasks are finished or one of them stops the job. An
/// order has a task's ranks, sectors and inputs; an empty one says that there are no more.
Dispatched dispatch(const Job& job, const std::vector<Task>& tasks,
                    const std::vector<Worker>& workers) {
    Network& network = *job.network;
    Scheduler scheduler(tasks, workers);
    Ledger ledger(tasks, job.report);
    Dispatched& result = ledger.result;
    result.shares.resize(workers.size());
    std::size_t busy_ranks = 0;
    const auto send_orders = [&] {
        for (const auto& [number, ranks] : scheduler.assign()) {
            const Task& task = tasks[number];
            ledger.begin(number);
            busy_ranks += ranks.size();
            MessageWriter order;
            order.put_list(ranks).put_list(task.sectors).put_list(task.inputs);
            for (const int rank : ranks) {
                network.send(rank, Channel::order, order.bytes());
                RankShare& share = result.shares[rank];
                ++(ranks.size() == 1 ? share.steps_alone : share.steps_shared);
                share.positions += task.positions / ranks.size();
            }
        }
    };
    for (send_orders(); busy_ranks > 0; --busy_ranks) {
        const auto [rank, bytes] = network.receive(Channel::report);
        const auto report = MessageReader(bytes).take<Report>();
        if (report.failed) return result;
        result.sum += report.number.value_or(0);
        result.shares[rank].seconds += report.seconds;
        result.shares[rank].bytes_sent += report.bytes_sent;
        if (const auto task = scheduler.release(rank)) ledger.end(*task, !report.number);
        if (!result.stopped_at) send_orders();
    }
    if (!result.stopped_at && !ledger.is_over()) {
        throw Error("no rank has the memory for the tasks that are left");
    }
    for (int rank = 0; rank < network.size; ++rank) network.send(rank, Channel::order, {});
    return result;
}

void send_report(Network& network, const Report& report) {
    network.send(coordinator, Channel::report, MessageWriter().put(report).bytes());
}

/// Runs the tasks that the coordinator sends, until it has no more.
void serve_tasks(const Job& job, const TaskRunner& run) {
    Network& network = *job.network;
    for (Bytes bytes; !(bytes = network.receive(Channel::order).bytes).empty();) {
        const auto start = std::chrono::steady_clock::now();
        std::vector<int> ranks;
        Task task;
        MessageReader(bytes).take_list(ranks).take_list(task.sectors).take_list(task.inputs);
        await_sectors(job, task.inputs);
        RankGroup group(network, ranks);
        const std::optional<std::uint64_t> number = run(task.sectors, group);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        send_report(network, {number, taken.count(), group.bytes_sent()});
    }
}

}  // namespace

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

void agree_on_folder(const Job& job, SectorStore& store,
                     const std::function<std::string()>& signature) {
    if (job.ranks() == 1) return;
    Network& network = *job.network;
    if (job.is_coordinator()) {
        MessageWriter own;
        own.put_list(to_json(store.manifest())).put_list(signature());
        for (int to = 1; to < network.size; ++to) network.send(to, Channel::order, own.bytes());
        for (int heard = 1; heard < network.size; ++heard) {
            const auto [rank, bytes] = network.receive(Channel::report);
            if (MessageReader(bytes).take<bool>()) continue;
            throw NotVisible(job.folder,
                             fmt::format("rank {} does not see the same folder as rank 0", rank));
        }
        return;
    }
    std::string manifest;
    std::string expected;
    MessageReader(network.receive(Channel::order).bytes).take_list(manifest).take_list(expected);
    store.set_manifest(parse_manifest(manifest, manifest_path(job.folder)));
    const bool matches = comes_to_be_seen(job, [&] {
        try {
            return signature() == expected;
        } catch (const DatabaseError&) {
            return false;
        }
    });
    network.send(coordinator, Channel::report, MessageWriter().put(matches).bytes());
}

Dispatched run_tasks(const Job& job, const std::vector<Task>& tasks, const TaskRunner& run,
                     const std::vector<Worker>& workers) {
    if (job.network == nullptr) return run_alone(job, tasks, run);
    if (!job.is_coordinator()) {
        serve_tasks(job, run);
        return {};
    }
    auto dispatcher = std::async(std::launch::async, [&] {
        try {
            return dispatch(job, tasks, workers);
        } catch (const std::exception& error) {
            // Every rank, this one too, would wait for its next order for ever.
            job.network->abort(error);
            throw;
        }
    });
    try {
        serve_tasks(job, run);
    } catch (...) {
        send_report(*job.network, {.failed = true});  // Lets the dispatcher's thread end.
        throw;
    }
    Dispatched result = dispatcher.get();
    for (const std::size_t task : result.finished) await_sectors(job, tasks[task].sectors);
    return result;
}

}  // namespace moulin
