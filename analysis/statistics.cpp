#include "analysis/statistics.hpp"

#include "game/moves.hpp"

namespace moulin {

void SectorStatistics::add(const Database& database, Sector part) {
    const SectorSummary summary = database.summary(part);
    const bool only_places = database.graph().places(part) && !database.graph().slides(part);
    const bool measured =
        database.has_distances() && (database.rules().metric == Metric::end || !only_places);
    sector = part;
    bytes += summary.bytes;
    stored += summary.positions;
    for (const ValueCount& count : summary.counts) {
        const auto [outcome, distance] = count.value;
        boards[outcome] += count.boards;
        classes[outcome] += count.classes;
        if (!measured || outcome == Outcome::draw) continue;
        by_distance[distance].boards[outcome] += count.boards;
        by_distance[distance].classes[outcome] += count.classes;

        Longest& known = longest[outcome];
        if (distance <= known.plies) continue;
        known = {distance, count.example};
        // Omit an example that shows a mill: a query would call it finished, at distance 0.
        const auto ending = ending_on_board(database.rules(), count.example);
        if (ending && ending->cause == Cause::mill) known.example.reset();
    }
}

SectorStatistics statistics(const Database& database, Sector sector) {
    SectorStatistics found;
    found.add(database, sector);
    return found;
}

SectorStatistics total(const Database& database, std::span<const SectorStatistics> sectors) {
    SectorStatistics sum;
    for (const SectorStatistics& part : sectors) {
        sum.add(database, part.sector);
        if (!part.reachable) continue;
        OutcomeCounts& reachable = sum.reachable ? *sum.reachable : sum.reachable.emplace();
        for (const Outcome outcome : all_outcomes) reachable[outcome] += (*part.reachable)[outcome];
    }
    return sum;
}

}  // namespace moulin
