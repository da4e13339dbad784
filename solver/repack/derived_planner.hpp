#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "indexing/sector_graph.hpp"

namespace moulin {

/// Searches the graph for sets of sectors to derive that save many bytes. A derived sector's values
/// are dropped, and found by look-ahead.
class DerivedPlanner {
public:
    using Savings = std::map<Sector, std::uint64_t>;

    DerivedPlanner(const SectorGraph& graph, Savings savings)
        : graph_(graph), savings_(std::move(savings)) {
        for (const auto& [sector, saving] : savings_) {
            after_[sector] = graph.successors(sector);
            before_[sector];
            for (const Sector successor : after_[sector]) before_[successor].push_back(sector);
        }
    }

    /// A set with no move between its members. It starts from every other ply of placing and one
    /// side of each endgame. There are four such sets; it improves each, and keeps the best.
    [[nodiscard]] std::set<Sector> without_chains() const {
        const std::vector<Sector> candidates = list_candidates(5000);
        std::set<Sector> best;
        for (const int parity : {0, 1}) {
            for (const bool stronger : {false, true}) {
                std::set<Sector> chosen;
                for (const Sector sector : candidates) {
                    const int in_hand = stones_in_hand(sector);
                    const bool wanted = in_hand > 0 ? in_hand % 2 == parity
                                                    : (sector.mover > sector.opponent) == stronger;
                    if (wanted) add_if_free(sector, chosen);
                }
                improve(chosen, candidates);
                keep_better(best, chosen);
            }
        }
        return best;
    }

    /// A set in which no chain has more than `plies` sectors with stones in hand, and after them
    /// one endgame. It keeps one ply in every `plies + 1`, and tries each place for the first.
    [[nodiscard]] std::set<Sector> with_chains(int plies) const {
        std::vector<Sector> candidates = list_candidates(50'000);
        std::erase_if(candidates, [](Sector sector) { return stones_in_hand(sector) == 0; });
        std::set<Sector> best;
        for (int kept = 0; kept <= plies; ++kept) {
            std::set<Sector> chosen;
            for (const Sector sector : candidates) {
                if (stones_in_hand(sector) % (plies + 1) != kept)
                    add_if_short(sector, chosen, plies);
            }
            for (const Sector sector : candidates) add_if_short(sector, chosen, plies);
            keep_better(best, chosen);
        }
        Savings endgames = savings_;
        std::erase_if(endgames, [](const auto& entry) { return stones_in_hand(entry.first) > 0; });
        best.merge(DerivedPlanner(graph_, endgames).without_chains());
        return best;
    }

    /// Adds the sector unless a move leads between it and a chosen one.
    void add_if_free(Sector sector, std::set<Sector>& chosen) const {
        const auto is_chosen = [&](Sector other) { return chosen.contains(other); };
        if (is_chosen(sector) || std::ranges::any_of(after_.at(sector), is_chosen)) return;
        if (std::ranges::none_of(before_.at(sector), is_chosen)) chosen.insert(sector);
    }

private:
    using Links = std::map<Sector, std::vector<Sector>>;

    static int stones_in_hand(Sector sector) { return sector.hand_mover + sector.hand_opponent; }

    /// The sectors that may be derived, with those that save most first. One that saves less than a
    /// `parts`th of the whole, such as an early one, is not worth slow probes.
    [[nodiscard]] std::vector<Sector> list_candidates(std::uint64_t parts) const {
        std::uint64_t total = 0;
        for (const auto& [sector, saving] : savings_) total += saving;
        std::vector<Sector> candidates;
        for (const auto& [sector, saving] : savings_) {
            const auto gives_values = [&, own = sector](Sector next) {
                return next != own && savings_.contains(next);
            };
            // A reader that recovers a sector's values does not follow bans.
            if (graph_.rules().shuttle == Shuttle::banned && graph_.slides(sector)) continue;
            if (saving > total / parts && std::ranges::all_of(after_.at(sector), gives_values)) {
                candidates.push_back(sector);
            }
        }
        std::ranges::stable_sort(candidates, std::greater(),
                                 [&](Sector sector) { return savings_.at(sector); });
        return candidates;
    }

    /// Returns whether `trial` saves more, and has so taken the place of `best`.
    bool keep_better(std::set<Sector>& best, const std::set<Sector>& trial) const {
        std::int64_t gain = 0;
        for (const Sector sector : trial) gain += static_cast<std::int64_t>(savings_.at(sector));
        for (const Sector sector : best) gain -= static_cast<std::int64_t>(savings_.at(sector));
        if (gain > 0) best = trial;
        return gain > 0;
    }

    /// Swaps a sector in for its neighbours and adds those that this frees, while that saves more.
    void improve(std::set<Sector>& chosen, const std::vector<Sector>& candidates) const {
        for (bool gained = true; std::exchange(gained, false);) {
            for (const Sector sector : candidates) {
                if (chosen.contains(sector)) continue;
                std::set<Sector> trial = chosen;
                for (const Sector other : before_.at(sector)) trial.erase(other);
                for (const Sector other : after_.at(sector)) trial.erase(other);
                trial.insert(sector);
                for (const Sector other : candidates) add_if_free(other, trial);
                gained |= keep_better(chosen, trial);
            }
        }
    }

    /// Adds the sector unless that makes a chain of more than `plies`.
    void add_if_short(Sector sector, std::set<Sector>& chosen, int plies) const {
        const auto longest_run = [&](const Links& links) {
            int length = 0;
            for (std::set<Sector> reached{sector}; !reached.empty() && length <= plies; ++length) {
                for (const Sector each : std::exchange(reached, {})) {
                    for (const Sector next : links.at(each)) {
                        if (chosen.contains(next)) reached.insert(next);
                    }
                }
            }
            return length;
        };
        if (!chosen.insert(sector).second) return;
        if (longest_run(before_) + longest_run(after_) - 1 > plies) chosen.erase(sector);
    }

    const SectorGraph& graph_;
    Savings savings_;
    Links before_;
    Links after_;
};

}  // namespace moulin
