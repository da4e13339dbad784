#include "solver/repack/repack_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace moulin {
namespace {

using Savings = std::map<Sector, std::uint64_t>;

int stones_in_hand(Sector sector) {
    return sector.hand_mover + sector.hand_opponent;
}

std::uint64_t saved_by(const std::set<Sector>& chosen, const Savings& savings) {
    std::uint64_t sum = 0;
    for (const Sector sector : chosen) sum += savings.at(sector);
    return sum;
}

/// The sectors that may be derived, with those that save most first. One that saves less than a
/// `parts`th of the whole, such as an early one, is not worth slow probes.
std::vector<Sector> list_candidates(const SectorGraph& graph, const Savings& savings,
                                    std::uint64_t parts) {
    std::uint64_t total = 0;
    for (const auto& [sector, saving] : savings) total += saving;
    std::vector<Sector> candidates;
    for (const auto& [sector, saving] : savings) {
        const auto gives_values = [&, own = sector](Sector next) {
            return next != own && savings.contains(next);
        };
        // A reader that recovers a sector's values does not follow bans.
        if (graph.rules().shuttle == Shuttle::banned && graph.slides(sector)) continue;
        if (saving > total / parts && std::ranges::all_of(graph.successors(sector), gives_values)) {
            candidates.push_back(sector);
        }
    }
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](Sector a, Sector b) { return savings.at(a) > savings.at(b); });
    return candidates;
}

/// Searches the graph of sectors for an independent set, one with no move between its members, that
/// saves many bytes.
class DerivedSetSearch {
public:
    DerivedSetSearch(const SectorGraph& graph, const Savings& savings)
        : savings_(savings), candidates_(list_candidates(graph, savings, 5000)) {
        for (const auto& [sector, saving] : savings) {
            neighbours_[sector];
            for (const Sector successor : graph.successors(sector)) {
                neighbours_[sector].insert(successor);
                neighbours_[successor].insert(sector);
            }
        }
    }

    /// It starts from every other ply of placing and one side of each endgame. There are four such
    /// sets; it improves each, and keeps the best.
    [[nodiscard]] std::set<Sector> best() const {
        std::set<Sector> best;
        for (const int parity : {0, 1}) {
            for (const bool stronger : {false, true}) {
                std::set<Sector> chosen;
                for (const Sector sector : candidates_) {
                    const int in_hand = stones_in_hand(sector);
                    const bool wanted = in_hand > 0 ? in_hand % 2 == parity
                                                    : (sector.mover > sector.opponent) == stronger;
                    if (wanted && is_free(sector, chosen)) chosen.insert(sector);
                }
                improve(chosen);
                if (saved_by(chosen, savings_) > saved_by(best, savings_)) best = chosen;
            }
        }
        return best;
    }

    [[nodiscard]] bool is_free(Sector sector, const std::set<Sector>& chosen) const {
        const std::set<Sector>& neighbours = neighbours_.at(sector);
        return std::none_of(neighbours.begin(), neighbours.end(),
                            [&](Sector other) { return chosen.contains(other); });
    }

private:
    /// Swaps a sector in for its neighbours and adds those that this frees, while that saves more.
    void improve(std::set<Sector>& chosen) const {
        for (bool gained = true; std::exchange(gained, false);) {
            for (const Sector sector : candidates_) {
                if (chosen.contains(sector)) continue;
                std::set<Sector> trial = chosen;
                for (const Sector other : neighbours_.at(sector)) trial.erase(other);
                trial.insert(sector);
                for (const Sector other : candidates_) {
                    if (!trial.contains(other) && is_free(other, trial)) trial.insert(other);
                }
                if (saved_by(trial, savings_) <= saved_by(chosen, savings_)) continue;
                chosen = std::move(trial);
                gained = true;
            }
        }
    }

    const Savings& savings_;
    std::vector<Sector> candidates_;
    std::map<Sector, std::set<Sector>> neighbours_;
};

/// Searches the sectors with stones in hand for a set that saves many bytes, and has no more than
/// so many of them in a row.
class ChainPlanner {
public:
    ChainPlanner(const SectorGraph& graph, const Savings& savings, int plies)
        : savings_(savings), plies_(plies), candidates_(list_candidates(graph, savings, 50'000)) {
        std::erase_if(candidates_, [](Sector sector) { return stones_in_hand(sector) == 0; });
        for (const Sector sector : candidates_) {
            after_[sector] = graph.successors(sector);
            before_[sector];
            for (const Sector successor : after_[sector]) before_[successor].push_back(sector);
        }
    }

    /// It keeps one ply in every `plies + 1`, and tries each place for the first.
    [[nodiscard]] std::set<Sector> best() const {
        std::set<Sector> best;
        for (int kept = 0; kept <= plies_; ++kept) {
            std::set<Sector> chosen;
            add(chosen,
                [&](Sector sector) { return stones_in_hand(sector) % (plies_ + 1) != kept; });
            add(chosen, [](Sector /*any*/) { return true; });
            if (saved_by(chosen, savings_) > saved_by(best, savings_)) best = chosen;
        }
        return best;
    }

private:
    using Links = std::map<Sector, std::vector<Sector>>;

    /// Adds each wanted sector that makes no chain too long.
    template <class Wanted>
    void add(std::set<Sector>& chosen, Wanted wanted) const {
        for (const Sector sector : candidates_) {
            if (!wanted(sector) || !chosen.insert(sector).second) continue;
            if (run(sector, before_, chosen) + run(sector, after_, chosen) - 1 > plies_) {
                chosen.erase(sector);
            }
        }
    }

    /// The most chosen sectors in a row from this one on. It stops once they are too many.
    [[nodiscard]] int run(Sector sector, const Links& links, const std::set<Sector>& chosen) const {
        int length = 0;
        for (std::set<Sector> reached{sector}; !reached.empty() && length <= plies_; ++length) {
            for (const Sector each : std::exchange(reached, {})) {
                for (const Sector next : links.at(each)) {
                    if (chosen.contains(next)) reached.insert(next);
                }
            }
        }
        return length;
    }

    const Savings& savings_;
    int plies_;
    std::vector<Sector> candidates_;
    Links before_;
    Links after_;
};

}  // namespace

std::uint64_t entropy(const SectorSummary& summary) {
    double bits = 0;
    for (const ValueCount& count : summary.counts) {
        const auto classes = std::clamp<std::uint64_t>(count.classes, 1, summary.positions);
        const double share = static_cast<double>(classes) / static_cast<double>(summary.positions);
        bits -= static_cast<double>(classes) * std::log2(share);
    }
    return static_cast<std::uint64_t>(bits);
}

std::set<Sector> choose_derived(const SectorGraph& graph,
                                const std::map<Sector, std::uint64_t>& savings,
                                std::set<Sector> derived) {
    // The search ignores what is derived already, so a stopped repack finds its own plan again.
    const DerivedSetSearch search(graph, savings);
    for (const Sector sector : search.best()) {
        if (search.is_free(sector, derived)) derived.insert(sector);
    }
    return derived;
}

std::set<Sector> choose_chains(const SectorGraph& graph,
                               const std::map<Sector, std::uint64_t>& savings, int plies) {
    Savings endgames = savings;
    std::erase_if(endgames, [](const auto& entry) { return stones_in_hand(entry.first) > 0; });
    std::set<Sector> derived = DerivedSetSearch(graph, endgames).best();
    derived.merge(ChainPlanner(graph, savings, plies).best());
    return derived;
}

}  // namespace moulin
