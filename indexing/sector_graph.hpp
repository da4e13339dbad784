#pragma once

#include <array>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "game/rules.hpp"
#include "indexing/sector.hpp"

namespace moulin {

/// The sectors that the counts can reach from the start, and where their moves lead.
class SectorGraph {
public:
    explicit SectorGraph(Rules rules);

    [[nodiscard]] const Rules& rules() const { return rules_; }

    /// Each sector follows its successors, except that a sector and its mirror may need each other.
    /// Those two are neighbours in the list.
    [[nodiscard]] const std::vector<Sector>& sectors() const { return order_; }
    [[nodiscard]] bool contains(Sector sector) const;
    [[nodiscard]] const std::vector<Sector>& successors(Sector sector) const {
        return successors_.at(sector);
    }
    [[nodiscard]] std::set<Sector> successors_of(const std::set<Sector>& sectors) const;

    /// Whether the counts allow a placement, or a slide or flight.
    [[nodiscard]] bool places(Sector sector) const;
    [[nodiscard]] bool slides(Sector sector) const;

    /// The most stones that a placement, or else a slide or flight, can take in this sector.
    [[nodiscard]] int most_victims(Sector sector, bool placing) const;

    /// Throws InputError if the stones do not fit the board, or their counts cannot arise.
    /// A game that a capture has just ended passes.
    void check(const Position& position) const;

private:
    [[nodiscard]] std::vector<Sector> find_successors(Sector sector) const;

    Rules rules_;
    // The most mills that one move closes, by the side's stones, then by whether it slides.
    std::array<std::array<int, 2>, max_stones + 1> most_mills_{};
    std::map<Sector, std::vector<Sector>> successors_;
    std::vector<Sector> order_;
    std::vector<bool> reached_;  // By slot. Every probe asks, and the map is too slow for that.
};

/// How far a long job on some of a graph's sectors has come.
struct Progress {
    std::size_t sectors_done = 0;
    std::size_t sectors = 0;
    double share_done = 0;       ///< Of the expected work.
    double share_under_way = 0;  ///< What the work that has begun will add.
};

using ProgressCallback = std::function<void(const Progress&)>;

}  // namespace moulin
