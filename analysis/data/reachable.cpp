#include "analysis/data/reachable.hpp"

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <mutex>
#include <set>
#include <unordered_map>

#include "analysis/data/forward_sweep.hpp"
#include "analysis/data/outcome_reader.hpp"
#include "analysis/symmetries.hpp"
#include "indexing/symmetric_rows.hpp"

namespace moulin {
namespace {

/// A sector, or two between which slides lead back and forth.
using SearchStep = std::vector<Sector>;

/// The steps in the order of play, up to the last that has a wanted sector.
std::vector<SearchStep> steps_up_to(const SectorGraph& graph, std::span<SectorStatistics> sectors) {
    std::set<Sector> wanted;
    for (const SectorStatistics& each : sectors) wanted.insert(each.sector);
    std::vector<SearchStep> steps;
    for (const Sector next : std::vector(graph.sectors().rbegin(), graph.sectors().rend())) {
        if (steps.empty() || steps.back().front() != mirror(next)) {
            if (wanted.empty()) break;
            steps.emplace_back();
        }
        steps.back().push_back(next);
        wanted.erase(next);
    }
    return steps;
}

/// The most memory that the search's sets take at once.
std::uint64_t search_bytes(const SectorGraph& graph, const Layout& layout,
                           const std::vector<SearchStep>& steps) {
    const auto bytes = [&](Sector sector) { return SectorIndex(layout, sector).size() / 8; };
    // A step's positions with shuttles are kept until the step that those lead to.
    const int copies = graph.rules().shuttle == Shuttle::banned ? 2 : 1;
    std::set<Sector> begun;
    std::uint64_t held = 0;
    std::uint64_t peak = 0;
    for (const SearchStep& step : steps) {
        std::uint64_t own = 0;
        std::uint64_t captures = 0;
        for (const Sector sector : step) {
            own += bytes(sector);
            if (begun.insert(sector).second) held += bytes(sector);
            for (const Sector next : graph.successors(sector)) {
                if (begun.insert(next).second) held += bytes(next);
                captures += bytes(next) * graph.most_victims(sector, graph.places(sector));
            }
        }
        peak = std::max(peak, held * copies + own + captures);
        held -= own;
    }
    return peak;
}

/// Follows all play from the start, a step at a time.
///
/// Sweeps play every move but a shuttle that brings a ban. Those are played one by one, once the
/// sector that they lead to has all its other positions. A position with a ban is followed only if
/// its board is not among them, which is rare, for a ban allows no move that the bare board lacks.
class ReachableSearch {
public:
    ReachableSearch(const Database& database, const ReachableOptions& options)
        : database_(database),
          options_(options),
          sweeps_(std::max(options.threads, 1), ForwardSweep(rules_, layout_)) {}

    void run(std::span<SectorStatistics> wanted) {
        const std::vector<SearchStep> steps = steps_up_to(graph_, wanted);
        const std::uint64_t needed = layout_.bytes() + search_bytes(graph_, layout_, steps);
        if (needed > options_.memory) {
            throw Error(fmt::format(
                "counting the reachable positions needs {} MiB of memory, and there are only {} "
                "MiB; count sectors with more stones in hand, or use a larger machine",
                (needed >> 20) + 1, options_.memory >> 20));
        }
        const std::uint64_t spare_bytes = options_.memory - needed;
        const auto work = [&](Sector sector) {
            constexpr double sweeps_of_a_cycle = 5;
            return static_cast<double>(SectorIndex(layout_, sector).size()) *
                   (graph_.slides(sector) ? sweeps_of_a_cycle : 1);
        };
        double all_work = 0;
        for (const SearchStep& step : steps) {
            progress_.sectors += step.size();
            for (const Sector sector : step) all_work += work(sector);
        }

        for (const Color first : {Color::white, Color::black}) {
            set_of(sector_of(start_position(rules_, first))).add(0);
        }
        for (const SearchStep& step : steps) {
            search(step);
            for (const Sector sector : step) {
                const auto found = std::ranges::find(wanted, sector, &SectorStatistics::sector);
                if (found != wanted.end()) found->reachable = count(sector, spare_bytes);
                sets_.erase({0, sector});
                ++progress_.sectors_done;
                progress_.share_done += work(sector) / all_work;
            }
        }
        progress_.share_done = 1;
        if (options_.progress) options_.progress(progress_);
    }

private:
    /// The positions reached in a sector, in which the side to move has still to lose some stones.
    SectorBits& set_of(Sector sector, int victims = 0) {
        return sets_.try_emplace({victims, sector}, layout_, sector).first->second;
    }

    void report() {
        constexpr std::chrono::milliseconds interval(100);
        const auto now = std::chrono::steady_clock::now();
        if (!options_.progress || now < next_report_) return;
        next_report_ = now + interval;
        options_.progress(progress_);
    }

    /// Calls task(slab, sweep) for each slab, on all threads unless the sector is small.
    template <class Task>
    void for_each_slab(const SectorIndex& index, Task task) {
        constexpr std::uint64_t positions_for_a_thread = 1 << 16;
        const std::vector<int> slabs = index.slabs();
        std::atomic<std::size_t> next = 0;
        const auto work = [&](std::size_t thread) {
            try {
                for (std::size_t at = next++; at < slabs.size(); at = next++) {
                    if (thread == 0) report();
                    task(slabs[at], sweeps_[thread]);
                }
            } catch (...) {
                next = slabs.size();
                throw;
            }
        };
        std::vector<std::future<void>> others;
        for (std::size_t thread = 1; thread < sweeps_.size(); ++thread) {
            if (thread * positions_for_a_thread > index.size()) break;
            others.push_back(std::async(std::launch::async, work, thread));
        }
        work(0);
        for (std::future<void>& other : others) other.get();
    }

    void search(const SearchStep& step) {
        std::map<Sector, SectorBits> played;
        for (const Sector sector : step) {
            played.try_emplace(sector, layout_, sector);
            for (const Sector next : graph_.successors(sector)) set_of(next);
        }
        std::vector<Position> only_with_bans;
        const auto play_out = [&] {
            for (bool more = true; more;) {
                more = false;
                for (const Sector sector : step) more |= play(played.at(sector));
                for (const Sector sector : step) more |= play_banned(sector, only_with_bans);
            }
        };
        play_out();
        if (rules_.shuttle == Shuttle::banned) {
            for (const Sector sector : step) play_shuttles_into(sector);
            play_out();
        }
        for (const Position& position : only_with_bans) arrive({position.mover, position.opponent});

        // The sets with the most victims to come are the last in the map.
        while (sets_.rbegin()->first.first > 0) {
            const auto node = sets_.extract(std::prev(sets_.end()));
            SectorBits& target = set_of(after_capture(node.key().second), node.key().first - 1);
            for_each_slab(node.mapped().index(), [&](int slab, ForwardSweep& sweep) {
                sweep.take(node.mapped(), slab, target);
            });
        }
    }

    /// Sweeps the sector's new positions. False if there were none.
    bool play(SectorBits& played) {
        const Sector sector = played.index().sector();
        const auto landings = [&](Sector landing, bool placing) {
            ForwardSweep::Landings sets;
            for (int victims = 0; victims <= graph_.most_victims(sector, placing); ++victims) {
                const bool ends = landing.mover + landing.hand_mover - victims < min_stones;
                sets.push_back(ends ? nullptr : &set_of(landing, victims));
            }
            return sets;
        };
        ForwardSweep::Targets targets;
        if (graph_.places(sector)) targets.placed = landings(after_placing(sector), true);
        if (graph_.slides(sector)) targets.slid = landings(mirror(sector), false);
        if (rules_.shuttle == Shuttle::banned && targets.slid.size() > 1 && targets.slid[1]) {
            const Sector next = after_capture(mirror(sector));
            targets.with_shuttle = &shuttles_into_.try_emplace(next, layout_, sector).first->second;
        }
        const SectorBits& positions = set_of(sector);
        std::atomic<bool> any = false;
        for_each_slab(positions.index(), [&](int slab, ForwardSweep& sweep) {
            if (sweep.play(positions, slab, played, targets)) any = true;
        });
        return any;
    }

    void play_shuttles_into(Sector sector) {
        const auto node = shuttles_into_.extract(sector);
        if (!node) return;
        const SectorIndex& index = node.mapped().index();
        for_each_slab(index, [&](int slab, ForwardSweep& /*sweep*/) {
            std::vector<Move> moves;
            node.mapped().for_each(index.start(slab), index.start(slab + 1), [&](auto entry) {
                const Position position = index.position(entry);
                legal_moves(rules_, position, moves);
                for (const Move& move : moves) {
                    if (move.bans_return) arrive(after(position, move));
                }
            });
        });
    }

    /// Plays the moves of the sector's waiting positions with bans. False if there were none.
    bool play_banned(Sector sector, std::vector<Position>& followed) {
        const auto node = banned_.extract(sector);
        if (!node) return false;
        const SectorBits& reached = set_of(sector);
        for (const auto& [key, position] : node.mapped()) {
            if (reached.contains(reached.index().index(position))) continue;
            followed.push_back(position);
            for (const Move& move : legal_moves(rules_, position)) arrive(after(position, move));
        }
        return true;
    }

    /// Adds a position that a legal move leads to. Safe for many threads.
    void arrive(const Position& position) {
        if (is_lost(sector_of(position))) return;
        SectorBits& reached = sets_.at({0, sector_of(position)});
        const std::uint64_t entry = reached.index().index(position);
        if (reached.contains(entry)) return;
        if (!position.has_ban()) return reached.add(entry);
        const std::lock_guard lock(mutex_);
        banned_[sector_of(position)].emplace(symmetries_.class_of(position), position);
    }

    OutcomeCounts count(Sector sector, std::uint64_t spare_bytes) {
        const SectorBits& reached = set_of(sector);
        const SectorIndex& index = reached.index();
        OutcomeReader reader(database_.with_checkpoint([this] { report(); }), index,
                             spare_bytes / 4 * 3);
        OutcomeCounts counts;
        for (const int slab : index.slabs()) {
            report();
            SymmetricRows symmetric_rows(layout_, slab);
            index.for_each_row(slab, [&](const Row& row) {
                const std::span<const Outcome> outcomes = reader.next(row);
                // A symmetric row has several entries for one class, and play may reach any.
                const RowSymmetry* symmetry = symmetric_rows.find(row);
                std::vector<int> entries(symmetry ? row.width : 0);  // By the class's first lane.
                reached.for_each(row.start, row.start + row.width, [&](std::uint64_t entry) {
                    const std::size_t lane = entry - row.start;
                    if (!symmetry || ++entries[symmetry->first[lane]] == 1)
                        ++counts[outcomes[lane]];
                });
            });
        }
        return counts;
    }

    const Database& database_;
    const ReachableOptions& options_;
    const Rules& rules_ = database_.rules();
    const SectorGraph& graph_ = database_.graph();
    const Layout layout_{rules_.board};
    const Symmetries symmetries_{rules_.board};
    std::vector<ForwardSweep> sweeps_;  // By thread.
    Progress progress_;
    std::chrono::steady_clock::time_point next_report_;

    std::map<std::pair<int, Sector>, SectorBits> sets_;  // By the victims to come, then the sector.
    /// The positions that have a shuttle, by the sector that it leads to with one victim.
    std::map<Sector, SectorBits> shuttles_into_;
    std::mutex mutex_;  // Guards the map below.
    std::map<Sector, std::unordered_map<PositionClass, Position, PositionClass::Hash>> banned_;
};

}  // namespace

void count_reachable(const Database& database, std::span<SectorStatistics> sectors,
                     const ReachableOptions& options) {
    ReachableSearch(database, options).run(sectors);
}

}  // namespace moulin
