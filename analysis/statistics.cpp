#include "analysis/statistics.hpp"

#include "game/moves.hpp"

namespace moulin {
namespace {

Tally tally(const SectorSummary& summary, Outcome outcome) {
    return {summary.boards(outcome), summary.classes(outcome)};
}

DecidedStatistics decided(const Database& database, const SectorSummary& summary, Outcome outcome) {
    const Rules& rules = database.rules();
    const SectorGraph& graph = database.graph();
    const bool only_places = graph.places(summary.sector) && !graph.slides(summary.sector);
    const bool measured = database.has_distances() && (rules.metric == Metric::end || !only_places);

    DecidedStatistics found{tally(summary, outcome), {}, std::nullopt};
    const auto longest = summary.longest(outcome);
    if (!measured || !longest) return found;
    found.histogram.resize(longest->value.distance + 1);
    for (const ValueCount& count : summary.counts) {
        if (count.value.outcome != outcome) continue;
        found.histogram[count.value.distance] = {count.boards, count.classes};
    }
    // Omit an example that shows a mill: a query would call it finished, at distance 0.
    const auto ending = ending_on_board(rules, longest->example);
    if (!ending || ending->cause != Cause::mill) found.example = longest->example;
    return found;
}

void add(Tally& sum, Tally part) {
    sum.boards += part.boards;
    sum.classes += part.classes;
}

void add(DecidedStatistics& sum, const DecidedStatistics& part) {
    add(sum.total, part.total);
    if (part.longest() > sum.longest()) {
        sum.histogram.resize(part.histogram.size());
        sum.example = part.example;
    }
    for (std::size_t i = 0; i < part.histogram.size(); ++i)
        add(sum.histogram[i], part.histogram[i]);
}

}  // namespace

SectorStatistics statistics(const Database& database, Sector sector) {
    const SectorSummary summary = database.summary(sector);
    return {sector,
            decided(database, summary, Outcome::win),
            tally(summary, Outcome::draw),
            decided(database, summary, Outcome::loss),
            summary.bytes,
            summary.positions};
}

SectorStatistics total(std::span<const SectorStatistics> sectors) {
    SectorStatistics sum;
    for (const SectorStatistics& part : sectors) {
        add(sum.wins, part.wins);
        add(sum.draws, part.draws);
        add(sum.losses, part.losses);
        sum.bytes += part.bytes;
        sum.stored += part.stored;
        if (!part.reachable) continue;
        ReachableClasses& reachable = sum.reachable ? *sum.reachable : sum.reachable.emplace();
        reachable.wins += part.reachable->wins;
        reachable.draws += part.reachable->draws;
        reachable.losses += part.reachable->losses;
    }
    return sum;
}

}  // namespace moulin
