#include "solver/schedule/plan.hpp"

#include <algorithm>
#include <map>
#include <thread>
#include <tuple>

#include "solver/sweep/ban/shuttle_search.hpp"
#include "solver/system/machine.hpp"

namespace moulin {
namespace {

/// Its successors; and if a shuttle can answer a shuttle, all that those lead to.
std::vector<Sector> sectors_read(const SectorGraph& graph, Sector sector) {
    std::vector<Sector> found = graph.successors(sector);
    for (std::size_t i = 0; has_shuttles(graph, sector) && i < found.size(); ++i) {
        for (const Sector next : graph.successors(found[i])) {
            if (next != sector && std::ranges::count(found, next) == 0) found.push_back(next);
        }
    }
    return found;
}

}  // namespace

bool is_cyclic(const SectorGraph& graph, Sector sector) {
    return graph.slides(sector) && graph.slides(mirror(sector));
}

std::vector<Task> plan_steps(const SectorStore& store, std::optional<int> endgame_stones) {
    const SectorGraph& graph = store.graph();
    std::map<Sector, std::uint64_t> sizes;
    std::vector<Task> steps;
    const auto size_of = [&](Sector sector) {
        const auto [entry, is_new] = sizes.try_emplace(sector);
        if (is_new) entry->second = store.index(sector).size();
        return entry->second;
    };
    for (const Sector sector : graph.sectors()) {
        const bool placing = sector.hand_mover + sector.hand_opponent > 0;
        if (endgame_stones && (placing || sector.mover + sector.opponent > *endgame_stones))
            continue;
        const bool cyclic = is_cyclic(graph, sector);
        if (!cyclic || steps.empty() || steps.back().sectors.front() != mirror(sector)) {
            steps.emplace_back().cyclic = cyclic;
        }
        Task& step = steps.back();
        step.sectors.push_back(sector);
        step.positions += size_of(sector);
        step.largest_table = std::max(step.largest_table, size_of(sector));
        for (const Sector successor : sectors_read(graph, sector)) {
            step.largest_table = std::max(step.largest_table, size_of(successor));
            if (!cyclic || successor != mirror(sector)) step.inputs.push_back(successor);
        }
    }
    // Those that only place wait for none with as many stones in hand. In this order, each can use
    // an input of the one before; see `SweepContext::landing`.
    std::ranges::stable_sort(steps, {}, [&](const Task& step) {
        const Sector sector = step.sectors.front();
        const bool only_places = graph.places(sector) && !graph.slides(sector);
        return std::tuple(sector.hand_mover + sector.hand_opponent, !only_places,
                          only_places ? sector : Sector{});
    });
    return steps;
}

std::uint64_t total_positions(const std::vector<Task>& steps) {
    std::uint64_t positions = 0;
    for (const Task& step : steps) positions += step.positions;
    return positions;
}

int plan_threads(const Job& job, std::uint64_t positions) {
    if (job.threads && (*job.threads < 1 || *job.threads > max_threads)) {
        throw InputError("the number of threads must be from 1 to " + std::to_string(max_threads));
    }
    if (job.threads) return *job.threads;
    const int fair_share =
        static_cast<int>(std::thread::hardware_concurrency()) / job.local_ranks();
    const int offered =
        job.local_ranks() == 1 ? usable_threads() : std::clamp(fair_share, 1, usable_threads());
    // OpenMP's threads spin at each barrier. On a busy machine that costs a small game, whose loops
    // take microseconds, many times its own work.
    constexpr std::uint64_t positions_a_thread = 50'000'000;
    return static_cast<int>(std::min<std::uint64_t>(offered, 1 + positions / positions_a_thread));
}

}  // namespace moulin
