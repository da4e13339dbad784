#include "analysis/data/reachable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/data/forward_sweep.hpp"
#include "analysis/data/outcome_reader.hpp"
#include "analysis/symmetries.hpp"
#include "game/moves.hpp"

namespace moulin {
namespace {

/// A sector, or two between which slides lead back and forth.
using SearchStep = std::vector<Sector>;

/// The steps in the order of play, up to the last that has a wanted sector.
std::vector<SearchStep> steps_up_to(const SectorGraph& graph, std::set<Sector> wanted) {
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
          rules_(database.rules()),
          graph_(database.graph()),
          layout_(rules_.board),
          symmetries_(rules_.board),
          sweeps_(std::max(options.threads, 1), ForwardSweep(rules_, layout_)) {}

    std::map<Sector, ReachableClasses> run(const std::set<Sector>& wanted) {
        const std::vector<SearchStep> steps = steps_up_to(graph_, wanted);
        const std::uint64_t needed = layout_.bytes() + search_bytes(graph_, layout_, steps);
        if (needed > options_.memory) {
            throw Error(fmt::format(
                "counting the reachable positions needs {} MiB of memory, and there are only {} "
                "MiB; count sectors with more stones in hand, or use a larger machine",
                (needed >> 20) + 1, options_.memory >> 20));
        }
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
        std::map<Sector, ReachableClasses> counts;
        for (const SearchStep& step : steps) {
            progress_.current = step.front();
            search(step);
            for (const Sector sector : step) {
                if (wanted.contains(sector)) {
                    counts[sector] = count(set_of(sector), options_.memory - needed);
                }
                sets_.erase({0, sector});
                ++progress_.sectors_done;
                progress_.share_done += work(sector) / all_work;
            }
        }
        progress_.share_done = 1;
        if (options_.progress) options_.progress(progress_);
        return counts;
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
            Sector last = landing;
            for (int victims = 0; victims <= graph_.most_victims(sector, placing); ++victims) {
                sets.push_back(is_lost(last) ? nullptr : &set_of(landing, victims));
                last = after_capture(last);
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

    /// A symmetric row has several entries for one class. This leaves only the first in the set.
    void merge_repeated(SectorBits& reached, int slab) const {
        const KeyClass& key_class = layout_.classes()[slab];
        if (key_class.stabiliser.size() == 1) return;
        reached.index().for_each_row(slab, [&](const Row& row) {
            const std::uint64_t start = reached.index().start(slab) + row.offset;
            std::vector<int> kept;
            for (const int symmetry : key_class.stabiliser) {
                if (layout_.key_image(symmetry, row.mover) == row.mover) kept.push_back(symmetry);
            }
            if (kept.size() == 1) return;
            reached.for_each(start, start + row.width, [&](std::uint64_t entry) {
                const Lane lane = layout_.lanes(row.shape)[entry - start];
                int first = max_row_width;
                for (const int symmetry : kept) {
                    first = std::min(first, layout_.lane_rank(layout_.lane_image(symmetry, lane)));
                }
                if (start + first == entry) return;
                reached.remove(entry);
                reached.add(start + first);
            });
        });
    }

    ReachableClasses count(SectorBits& reached, std::uint64_t spare_bytes) {
        const SectorIndex& index = reached.index();
        for_each_slab(index,
                      [&](int slab, ForwardSweep& /*sweep*/) { merge_repeated(reached, slab); });

        OutcomeReader reader(database_.with_checkpoint([this] { report(); }), index,
                             spare_bytes / 4 * 3);
        const std::uint64_t block = 1U << reader.head().block_shift;
        std::array<std::uint64_t, 3> counts{};  // From losses to wins.
        for (std::uint64_t first = 0; first < index.size(); first += block) {
            report();
            const std::uint64_t end = std::min(first + block, index.size());
            const std::span<const Outcome> outcomes = reader.read(first, end - first);
            reached.for_each(first, end, [&](std::uint64_t entry) {
                ++counts[static_cast<int>(outcomes[entry - first]) + 1];
            });
        }
        return {counts[2], counts[1], counts[0]};
    }

    const Database& database_;
    const ReachableOptions& options_;
    const Rules& rules_;
    const SectorGraph& graph_;
    const Layout layout_;
    const Symmetries symmetries_;
    std::vector<ForwardSweep> sweeps_;  // By thread.
    ReachableOptions::Progress progress_;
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
    std::set<Sector> wanted;
    for (const SectorStatistics& each : sectors) wanted.insert(each.sector);
    const auto counts = ReachableSearch(database, options).run(wanted);
    for (SectorStatistics& each : sectors) each.reachable = counts.at(each.sector);
}

}  // namespace moulin
