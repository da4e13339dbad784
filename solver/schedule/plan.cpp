#include "solver/schedule/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "solver/sweep/ban/shuttle_search.hpp"

namespace moulin {
namespace {

/// What a position costs, measured on nine with the Naples of docs/performance.md.
struct PositionCost {
    double nanoseconds;
    double bytes;
};

PositionCost cost_of(const Step& step, Metric metric) {
    if (metric == Metric::end) return step.cyclic ? PositionCost{82, 0.4} : PositionCost{25, 0.4};
    return step.cyclic ? PositionCost{32, 0.17} : PositionCost{7.9, 0.07};
}

/// What bans and several victims multiply that time by.
double slowdown(const Step& step, const Rules& rules) {
    if (step.cyclic) return rules.shuttle == Shuttle::banned ? 2.5 : 1;
    return rules.captures == Captures::each_mill ? 2 : 1;
}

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

/// `alone` is the seconds that one of the ranks would take for the cycle by itself.
SharedCost shared_cycle_cost(double alone, std::uint64_t positions, std::size_t sectors,
                             int ranks) {
    // Two parts of the time do not divide: each rank decodes all inputs, and a file has one writer.
    constexpr double decoding = 0.06;
    constexpr double writing = 0.16;
    const double working =
        decoding + writing / static_cast<double>(sectors) + (1 - decoding - writing) / ranks;
    // Bytes a position. Exits and the results of dense passes go to every rank; the queues of
    // sparse passes and the final states go to one.
    constexpr double to_all = 2.0;
    constexpr double to_one = 1.8;
    constexpr double bytes_a_second = 2e9;
    const double bytes = static_cast<double>(positions) * (ranks - 1) * (to_all + to_one / ranks);
    return {alone * working + bytes / ranks / bytes_a_second, static_cast<std::uint64_t>(bytes)};
}

}  // namespace

bool is_cyclic(const SectorGraph& graph, Sector sector) {
    return graph.slides(sector) && graph.slides(mirror(sector));
}

std::vector<Step> plan_steps(const SectorStore& store, std::optional<int> endgame_stones) {
    const SectorGraph& graph = store.graph();
    std::map<Sector, std::uint64_t> sizes;
    std::vector<Step> steps;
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
        Step& step = steps.back();
        step.sectors.push_back(sector);
        step.positions += size_of(sector);
        step.largest_table = std::max(step.largest_table, size_of(sector));
        for (const Sector successor : sectors_read(graph, sector)) {
            step.largest_table = std::max(step.largest_table, size_of(successor));
            if (!cyclic || successor != mirror(sector)) step.inputs.push_back(successor);
        }
    }
    // Those that only place wait for none with as many stones in hand. In this order, each can use
    // an input of the one before; see PlacingSolver.
    std::ranges::stable_sort(steps, {}, [&](const Step& step) {
        const Sector sector = step.sectors.front();
        const bool only_places = graph.places(sector) && !graph.slides(sector);
        return std::tuple(sector.hand_mover + sector.hand_opponent, !only_places,
                          only_places ? sector : Sector{});
    });
    return steps;
}

std::uint64_t total_positions(const std::vector<Step>& steps) {
    std::uint64_t positions = 0;
    for (const Step& step : steps) positions += step.positions;
    return positions;
}

Task solving_task(const Step& step, const Rules& rules, double slowness) {
    const double nanoseconds = cost_of(step, rules.metric).nanoseconds * slowdown(step, rules);
    const double seconds = static_cast<double>(step.positions) * nanoseconds * 1e-9 * slowness;
    Task task{step.sectors, seconds, step.positions, step.inputs, step.largest_table};
    if (step.cyclic) {
        task.shared_cost = [seconds, step](int ranks, int threads) {
            return shared_cycle_cost(seconds / threads, step.positions, step.sectors.size(), ranks);
        };
    }
    return task;
}

std::uint64_t expected_disk(const Step& step, Metric metric) {
    constexpr std::uint64_t smallest_file = 4096;
    const double bytes = static_cast<double>(step.positions) * cost_of(step, metric).bytes;
    return static_cast<std::uint64_t>(bytes) + smallest_file * step.sectors.size();
}

}  // namespace moulin
