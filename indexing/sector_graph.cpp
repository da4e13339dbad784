#include "indexing/sector_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "game/error.hpp"
#include "indexing/impossible_counts.hpp"

namespace moulin {
namespace {

/// An upper bound on the mills that `stones` stones can close at `point` while `left` stays empty.
/// It is exact where no two mills share two points.
int most_mills_at(const Board& board, Point point, PointSet left, int stones) {
    std::array<int, max_points> shared{};  // How many of those mills each other point is in.
    for (const PointSet mill : board.mills_through(point)) {
        if (!(mill & left).empty()) continue;
        for (const Point partner : mill.without(point)) ++shared[number(partner)];
    }
    std::ranges::sort(shared, std::greater());
    const int partners = std::max(stones - 1, 0);
    const int places = std::accumulate(shared.begin(), shared.begin() + partners, 0);
    return std::min(places, partners * (partners - 1)) / 2;
}

/// The most mills that earn a capture in one move: of any kind, and then of a slide.
std::array<int, 2> most_mills(const Rules& rules, int stones) {
    std::array most{1, 1};
    for (const Point to : rules.captures == Captures::one ? PointSet() : rules.board.points()) {
        most[0] = std::max(most[0], most_mills_at(rules.board, to, {}, stones));
        for (const Point from : rules.board.neighbours(to)) {
            most[1] = std::max(most[1], most_mills_at(rules.board, to, PointSet(from), stones));
        }
    }
    return most;
}

void check_bans(const Rules& rules, const Position& position) {
    if (rules.shuttle != Shuttle::banned) {
        throw InputError("the position has a ban, but these rules allow shuttles", "bad_ban");
    }
    for (const std::optional<Ban>& ban : {position.mover_ban, position.opponent_ban}) {
        if (!ban || std::max(number(ban->from), number(ban->to)) < rules.board.size()) continue;
        throw InputError(fmt::format("a ban lies outside the {} points", rules.board.size()),
                         "bad_ban");
    }
}

}  // namespace

SectorGraph::SectorGraph(Rules rules) : rules_(std::move(rules)), reached_(sector_slots) {
    for (int count = 3; count <= max_stones; ++count)
        most_mills_[count] = most_mills(rules_, count);
    std::vector<Sector> waiting{sector_of(start_position(rules_, Color::white)),
                                sector_of(start_position(rules_, Color::black))};
    while (!waiting.empty()) {
        const Sector sector = waiting.back();
        waiting.pop_back();
        if (successors_.contains(sector)) continue;
        reached_.at(slot_of(sector)) = true;
        const auto& found = successors_[sector] = find_successors(sector);
        waiting.insert(waiting.end(), found.begin(), found.end());
        order_.push_back(sector);
    }
    // Every move but a slide empties a hand or takes a stone off the board.
    const auto stage = [&](Sector sector) {
        return std::tuple(sector.hand_mover + sector.hand_opponent, sector.mover + sector.opponent,
                          std::max(sector, mirror(sector)), slides(sector), sector);
    };
    std::sort(order_.begin(), order_.end(),
              [&](Sector a, Sector b) { return stage(a) < stage(b); });
}

bool SectorGraph::contains(Sector sector) const {
    const auto fits = [](int count) { return count >= 0 && count <= max_stones; };
    return fits(sector.mover) && fits(sector.opponent) && fits(sector.hand_mover) &&
           fits(sector.hand_opponent) && reached_[slot_of(sector)];
}

std::set<Sector> SectorGraph::successors_of(const std::set<Sector>& sectors) const {
    std::set<Sector> all;
    for (const Sector each : sectors) all.insert(successors(each).begin(), successors(each).end());
    return all;
}

bool SectorGraph::places(Sector sector) const {
    return sector.hand_mover > 0 && sector.mover + sector.opponent < rules_.board.size();
}

bool SectorGraph::slides(Sector sector) const {
    return may_slide(rules_, sector.hand_mover) && sector.mover > 0 &&
           sector.mover + sector.opponent < rules_.board.size();
}

int SectorGraph::most_victims(Sector sector, bool placing) const {
    if (rules_.first_mill_wins) return 0;
    const bool slid = !placing && !may_fly(rules_, sector.mover, sector.hand_mover);
    const int to_the_end = sector.opponent + sector.hand_opponent - (min_stones - 1);
    return std::min(
        {most_mills_.at(sector.mover + (placing ? 1 : 0))[slid], sector.opponent, to_the_end});
}

std::vector<Sector> SectorGraph::find_successors(Sector sector) const {
    std::vector<Sector> found;
    const auto land_in = [&](Sector landing, int victims) {
        for (; victims >= 0 && !is_lost(landing); --victims, landing = after_capture(landing)) {
            found.push_back(landing);
        }
    };
    if (places(sector)) land_in(after_placing(sector), most_victims(sector, true));
    if (slides(sector)) land_in(mirror(sector), most_victims(sector, false));
    return found;
}

void SectorGraph::check(const Position& position) const {
    if (!(position.mover.stones & position.opponent.stones).empty()) {
        throw InputError("a point holds a stone of each colour");
    }
    if (!rules_.board.points().contains(position.occupied())) {
        throw InputError(fmt::format("a stone lies outside the {} points", rules_.board.size()));
    }
    if (position.has_ban()) check_bans(rules_, position);
    if (position.quiet_plies < 0) throw InputError("the count of quiet plies is negative");

    // A finished game is possible if it would be with the last victim back on the board.
    Sector sector = sector_of(position);
    if (!rules_.first_mill_wins && sector.hand_mover == min_stones - 1 - sector.mover) {
        ++sector.mover;
    } else if (!rules_.first_mill_wins &&
               sector.hand_opponent == min_stones - 1 - sector.opponent) {
        ++sector.opponent;
    }
    if (!contains(sector)) throw impossible_counts(*this, position);
}

}  // namespace moulin
