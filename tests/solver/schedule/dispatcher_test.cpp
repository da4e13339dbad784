#include "solver/schedule/dispatcher.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/support/catch.hpp"

namespace moulin {
namespace {

constexpr int thread_ranks = 3;

struct Mailboxes {
    std::mutex mutex;
    std::condition_variable changed;
    std::map<std::pair<int, Network::Channel>, std::deque<Network::Message>> queues;
    std::string abort_reason;
};

/// A network whose ranks are threads. After an abort, every wait throws.
class ThreadNetwork final : public Network {
public:
    ThreadNetwork(Mailboxes& boxes, int own) : boxes_(boxes) {
        rank = own;
        size = local_ranks = thread_ranks;
    }

    void send(int to, Channel channel, ByteView bytes) override {
        const std::lock_guard lock(boxes_.mutex);
        boxes_.queues[{to, channel}].push_back({rank, Bytes(bytes.begin(), bytes.end())});
        boxes_.changed.notify_all();
    }
    [[nodiscard]] Message receive(Channel channel) override {
        std::unique_lock lock(boxes_.mutex);
        std::deque<Message>& queue = boxes_.queues[{rank, channel}];
        const auto ready = [&] { return !queue.empty() || !boxes_.abort_reason.empty(); };
        if (!boxes_.changed.wait_for(lock, std::chrono::seconds(60), ready)) {
            throw std::runtime_error("hung");
        }
        if (!boxes_.abort_reason.empty()) throw std::runtime_error("aborted");
        Message message = std::move(queue.front());
        queue.pop_front();
        return message;
    }
    [[nodiscard]] Bytes send_receive(int /*to*/, ByteView /*bytes*/, int /*from*/) override {
        throw std::logic_error("no task here is shared");
    }
    void abort(const std::exception& error) override {
        const std::lock_guard lock(boxes_.mutex);
        boxes_.abort_reason = error.what();
        boxes_.changed.notify_all();
    }

private:
    Mailboxes& boxes_;
};

/// Runs the tasks on all ranks, and returns the error with which each has ended.
std::vector<std::string> errors_of_ranks(Mailboxes& boxes, const std::vector<Task>& tasks,
                                         const ProgressCallback& report) {
    const TaskRunner run = [](const std::vector<Sector>& /*sectors*/, RankGroup& /*group*/) {
        return std::uint64_t{1};
    };
    const auto run_rank = [&](int rank) -> std::string {
        ThreadNetwork network(boxes, rank);
        Job job;
        job.network = &network;
        job.report = report;
        try {
            const std::vector<Worker> workers(thread_ranks, {.largest_table = 10});
            const std::uint64_t sum = run_tasks(job, tasks, run, workers).sum;
            return rank != coordinator || sum == tasks.size() ? "" : "lost a task";
        } catch (const std::exception& error) {
            return error.what();
        }
    };
    std::vector<std::future<std::string>> ranks(thread_ranks);
    for (int rank = 0; rank < thread_ranks; ++rank) {
        ranks[rank] = std::async(std::launch::async, run_rank, rank);
    }
    std::vector<std::string> errors(thread_ranks);
    std::ranges::transform(ranks, errors.begin(), [](auto& rank) { return rank.get(); });
    return errors;
}

TEST_CASE("a failure in the dispatcher ends every rank", "[dispatcher]") {
    std::vector<Task> tasks(8);
    const std::vector<std::string> all_aborted(thread_ranks, "aborted");
    Mailboxes boxes;

    SECTION("with no failure, all ranks end by themselves") {
        CHECK(errors_of_ranks(boxes, tasks, nullptr) == std::vector<std::string>(thread_ranks));
        CHECK(boxes.abort_reason.empty());
    }
    SECTION("its report of progress throws before the first order, or a later one, or at the end") {
        int reports_left = GENERATE(0, 5, 8);
        const auto report = [&](const Progress& /*progress*/) {
            if (reports_left-- == 0) throw std::runtime_error("no display");
        };
        CHECK(errors_of_ranks(boxes, tasks, report) == all_aborted);
        CHECK(boxes.abort_reason == "no display");
    }
    SECTION("a rank's report is cut short") {
        ThreadNetwork(boxes, 1).send(coordinator, Network::Channel::report, Bytes(3));
        CHECK(errors_of_ranks(boxes, tasks, nullptr) == all_aborted);
        CHECK_THAT(boxes.abort_reason, ContainsSubstring("wrong length"));
    }
    SECTION("a task fits no rank") {
        tasks.back().largest_table = 11;
        CHECK(errors_of_ranks(boxes, tasks, nullptr) == all_aborted);
        CHECK_THAT(boxes.abort_reason, ContainsSubstring("no rank has the memory"));
    }
}

}  // namespace
}  // namespace moulin
