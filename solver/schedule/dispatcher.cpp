#include "solver/schedule/dispatcher.hpp"

#include <algorithm>
#include <chrono>
#include <future>

#include "db/format/sector_reader.hpp"
#include "solver/errors.hpp"

namespace moulin {
namespace {

/// A rank's answer to an order.
struct Report {
    std::optional<std::uint64_t> number{};  ///< As the TaskRunner has returned it.
    double seconds = 0;
    std::uint64_t bytes_sent = 0;
    bool failed = false;
};

void send_report(Network& network, const Report& report) {
    network.send(coordinator, Network::Channel::report, MessageWriter().put(report).bytes());
}

void await_sectors(const Job& job, const std::vector<Sector>& sectors) {
    for (const Sector sector : sectors) {
        if (job.wait_for_files([&] { return sector_exists(job.folder, sector); })) continue;
        throw NotVisible(sector_path(job.folder, sector),
                         "it is solved, but has not appeared here");
    }
}

Dispatched run_alone(const Job& job, const std::vector<Task>& tasks, const TaskRunner& run) {
    ProgressMeter meter(tasks, job.report);
    RankGroup alone;
    Dispatched result;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        meter.begin(tasks[task]);
        const std::optional<std::uint64_t> number = run(tasks[task].sectors, alone);
        if (!number) {
            result.stopped_at = task;
            return result;
        }
        result.sum += *number;
        result.finished.push_back(task);
        meter.end(tasks[task]);
    }
    meter.finish();
    return result;
}

/// Sends orders and reads reports, until the tasks are finished or one of them stops the job. An
/// order has a task's ranks, sectors and inputs; an empty one says that there are no more.
Dispatched run_dispatcher(const Job& job, const std::vector<Worker>& workers,
                          const std::vector<Task>& tasks) {
    Network& network = *job.network;
    Scheduler scheduler(tasks, workers);
    ProgressMeter meter(tasks, job.report);
    Dispatched result;
    result.shares.resize(workers.size());
    std::size_t busy_ranks = 0;
    const auto send_orders = [&] {
        for (const auto& [number, ranks] : scheduler.assign()) {
            const Task& task = tasks[number];
            meter.begin(task);
            busy_ranks += ranks.size();
            MessageWriter order;
            order.put_list(ranks).put_list(task.sectors).put_list(task.inputs);
            for (const int rank : ranks) {
                network.send(rank, Network::Channel::order, order.bytes());
                RankShare& share = result.shares[rank];
                ++(ranks.size() == 1 ? share.steps_alone : share.steps_shared);
                share.positions += task.positions / ranks.size();
            }
        }
    };
    for (send_orders(); busy_ranks > 0; --busy_ranks) {
        const auto [rank, bytes] = network.receive(Network::Channel::report);
        const auto report = MessageReader(bytes).take<Report>();
        if (report.failed) return result;
        result.sum += report.number.value_or(0);
        result.shares[rank].seconds += report.seconds;
        result.shares[rank].bytes_sent += report.bytes_sent;
        const std::optional<std::size_t> task = scheduler.release(rank);
        if (task && !report.number) {
            result.stopped_at = std::min(*task, result.stopped_at.value_or(*task));
        } else if (task) {
            result.finished.push_back(*task);
            meter.end(tasks[*task]);
        }
        if (!result.stopped_at) send_orders();
    }
    if (!result.stopped_at && result.finished.size() < tasks.size()) {
        throw Error("no rank has the memory for the tasks that are left");
    }
    if (!result.stopped_at) meter.finish();
    for (int rank = 0; rank < network.size(); ++rank) {
        network.send(rank, Network::Channel::order, {});
    }
    return result;
}

}  // namespace

Dispatched dispatch_tasks(const Job& job, const std::vector<Worker>& workers,
                          const std::vector<Task>& tasks, const TaskRunner& run) {
    if (job.network == nullptr) return run_alone(job, tasks, run);
    auto dispatcher = std::async(std::launch::async, [&] {
        try {
            return run_dispatcher(job, workers, tasks);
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

void serve_tasks(const Job& job, const TaskRunner& run) {
    Network& network = *job.network;
    for (Bytes bytes; !(bytes = network.receive(Network::Channel::order).bytes).empty();) {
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

}  // namespace moulin
