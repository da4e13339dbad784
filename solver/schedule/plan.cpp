#include "solver/schedule/plan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "solver/sweep/ban/shuttle_search.hpp"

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

}  // namespace moulin
