#include "solver/schedule/scheduler.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "game/variants.hpp"
#include "solver/schedule/cost_model.hpp"
#include "tests/support/catch.hpp"

namespace moulin {
namespace {

/// A made-up task, whose one sector is named by a number.
Task made_up(int name, double cost, const std::vector<int>& inputs = {}) {
    Task made{{Sector{name}}, cost};
    for (const int input : inputs) made.inputs.push_back({input});
    return made;
}

TEST_CASE("the longest remaining path goes first, unless a rank is alone", "[scheduler]") {
    const std::vector tasks{made_up(0, 5), made_up(1, 4), made_up(2, 1), made_up(3, 9, {2})};
    const std::vector<Assignment> first = Scheduler(tasks, std::vector<Worker>(2)).assign();
    REQUIRE(first.size() == 2);
    CHECK(first[0].task == 2);
    CHECK(first[1].task == 0);
    CHECK(Scheduler(tasks, {Worker{}}).assign().at(0).task == 0);

    CHECK(predict(tasks, 1, 1).time == 5 + 4 + 1 + 9);
    CHECK(predict(tasks, 2, 1).time == 1 + 9);
    CHECK(predict(tasks, 50, 2).critical_path == (1 + 9) / 2.0);
}

TEST_CASE("idle ranks share a task only if it solves a cycle", "[scheduler]") {
    std::vector tasks{made_up(0, 5)};
    CHECK(Scheduler(tasks, std::vector<Worker>(3)).assign().at(0).ranks.size() == 1);
    tasks[0].cyclic = true;
    CHECK(Scheduler(tasks, std::vector<Worker>(3)).assign().at(0).ranks.size() == 3);
}

TEST_CASE("under the ban, a step waits for every sector that shuttles can lead to", "[scheduler]") {
    const auto waits = [](const char* variant) {
        const SectorStore store("unused", {variant_rules(variant)});
        const Task last = plan_steps(store, 12).back();
        return std::ranges::count(last.inputs, Sector{3, 3, 0, 0}) > 0;
    };
    CHECK(waits("morabaraba-gar"));
    CHECK_FALSE(waits("twelve"));
}

TEST_CASE("in whatever order ranks finish, a task runs once, after its inputs, where it fits",
          "[scheduler]") {
    const SectorStore store("unused", {variant_rules("nine")});
    const SectorGraph& graph = store.graph();
    std::vector<Task> tasks = plan_steps(store);
    for (Task& task : tasks) {
        task.cost = 0;
        for (const Sector sector : task.sectors) task.cost += solving_seconds(store, sector);
    }
    const std::vector<Worker> workers{{1, 1'000'000}, {}, {2, 200'000'000}, {}, {1, 0}};
    std::mt19937 random(1);

    Scheduler scheduler(tasks, workers);
    std::set<Sector> solved;
    std::vector<int> busy;
    std::size_t started = 0;
    for (;;) {
        for (const Assignment& assignment : scheduler.assign()) {
            const Task& given = tasks[assignment.task];
            ++started;
            for (const Sector sector : given.sectors) {
                for (const Sector needed : graph.successors(sector)) {
                    REQUIRE((solved.contains(needed) ||
                             (is_cyclic(graph, sector) && needed == mirror(sector))));
                }
            }
            for (const int rank : assignment.ranks) {
                REQUIRE(std::count(busy.begin(), busy.end(), rank) == 0);
                REQUIRE(workers[rank].largest_table >= given.largest_table);
                busy.push_back(rank);
            }
        }
        if (busy.empty()) break;
        std::shuffle(busy.begin(), busy.end(), random);
        if (const auto finished = scheduler.release(busy.back())) {
            solved.insert(tasks[*finished].sectors.begin(), tasks[*finished].sectors.end());
        }
        busy.pop_back();
    }
    CHECK(started == tasks.size());
    CHECK(solved.size() == graph.sectors().size());
}

}  // namespace
}  // namespace moulin
