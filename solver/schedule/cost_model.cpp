#include "solver/schedule/cost_model.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "game/variants.hpp"
#include "solver/sweep/ban/outcome_search.hpp"
#include "solver/sweep/ban/shuttle_search.hpp"

// The numbers here are fitted to the times of whole solves, under many mixes of rules.

namespace moulin {
namespace {

/// The chance that so many given points hold the mover's stones, and one more is empty.
double chance_of(const Board& board, Sector sector, int stones) {
    double chance = 1;
    for (int i = 0; i < stones; ++i)
        chance *= static_cast<double>(sector.mover - i) / (board.size() - i);
    return chance * (board.size() - sector.mover - sector.opponent) / (board.size() - stones);
}

double mean_slides(const Geometry& geometry, Sector sector) {
    return geometry.steps(sector) * chance_of(geometry.rules.board, sector, 1);
}

double mean_shuttles(const Geometry& geometry, Sector sector) {
    const Geometry::Reach& reach = geometry.reach(geometry.move_kind(sector));
    double shuttles = 0;
    for (const SplitBits left : geometry.mills) {
        for (const SplitBits closed : geometry.mills) {
            int steps = 0;
            for_each_bit(left & ~closed,
                         [&](int from) { steps += count_bits(reach[from] & closed & ~left); });
            shuttles +=
                steps * chance_of(geometry.rules.board, sector, count_bits(left | closed) - 1);
        }
    }
    return shuttles;
}

double row_count(const Layout& layout, Sector sector) {
    double rows = 0;
    for (int fixed = 0; fixed <= sector.opponent; ++fixed) {
        for_each_shape(layout, sector, fixed, [&](Shape /*shape*/, std::span<const KeyBits> keys) {
            rows += static_cast<double>(layout.subsets(layout.key_points(), fixed).size() *
                                        keys.size());
        });
    }
    return rows / layout.symmetries();
}

/// The nanoseconds for a position that go to the search for shuttles.
double search_time(const Geometry& geometry, Sector sector) {
    // Where the next capture ends the game, the bounds agree or the search is short.
    if (sector.opponent + sector.hand_opponent <= min_stones + 1) return 0;
    const double next_moves = mean_shuttles(geometry, sector) * mean_slides(geometry, sector);
    if (geometry.rules.metric == Metric::capture) {
        return next_moves * (OutcomeSearch::applies(geometry.rules, sector) ? 10 : 300);
    }
    // To know a distance, the search must follow every victim and every reply.
    const double replies = mean_slides(geometry, after_capture(mirror(sector)));
    return next_moves * sector.opponent * replies * 14;
}

}  // namespace

double solving_seconds(const SectorStore& store, Sector sector) {
    const Rules& rules = store.rules();
    const Geometry geometry(rules, store.layout());
    const bool to_end = rules.metric == Metric::end;
    const auto positions = static_cast<double>(store.index(sector).size());
    const double size = positions + 40 * row_count(store.layout(), sector);  // A row costs as 40.
    double nanoseconds = is_cyclic(store.graph(), sector) ? 5e6 : 2e6;
    if (rules.first_mill_wins) nanoseconds += size * 5;  // Standing mills are marked.
    if (store.graph().places(sector)) {
        nanoseconds += size * (to_end ? 9 : 3.3) * (rules.captures == Captures::one ? 1 : 2);
    }
    if (store.graph().slides(sector)) {
        // Stones that slide on an empty board mostly draw, and then the passes are few. That is
        // only so if the loser of a stone can hope to fly.
        const double filled = (sector.mover + sector.opponent) / (0.55 * rules.board.size());
        const bool flying = may_fly(rules, sector.mover, sector.hand_mover) ||
                            may_fly(rules, sector.opponent, sector.hand_opponent);
        const bool drawish = rules.flying && !rules.first_mill_wins && !flying;
        double sweeps = (to_end ? 22 : 8) * (drawish ? std::min(1.0, filled * filled) : 1);
        if (has_shuttles(store.graph(), sector)) {
            sweeps += 5;
            nanoseconds += positions * search_time(geometry, sector);
        }
        nanoseconds += size * sweeps * (0.4 + 0.09 * mean_slides(geometry, sector));
    }
    return nanoseconds * 1e-9;
}

SharedCost cost_on(const Task& task, int ranks, int threads) {
    const double alone = task.cost / threads;
    if (ranks == 1 || !task.cyclic) return {alone, 0};
    // Two parts of the time do not divide: each rank decodes all inputs, and a file has one writer.
    constexpr double decoding = 0.06;
    constexpr double writing = 0.16;
    const auto files = static_cast<double>(task.sectors.size());
    const double working = decoding + writing / files + (1 - decoding - writing) / ranks;
    // Bytes a position. Exits and the results of dense passes go to every rank; the queues of
    // sparse passes and the final states go to one.
    constexpr double to_all = 2.0;
    constexpr double to_one = 1.8;
    constexpr double bytes_a_second = 2e9;
    const double bytes =
        static_cast<double>(task.positions) * (ranks - 1) * (to_all + to_one / ranks);
    return {alone * working + bytes / ranks / bytes_a_second, static_cast<std::uint64_t>(bytes)};
}

std::uint64_t expected_disk(const Task& step, Metric metric) {
    constexpr std::uint64_t smallest_file = 4096;
    const double a_position = metric == Metric::end ? 0.4 : step.cyclic ? 0.17 : 0.07;
    const double bytes = static_cast<double>(step.positions) * a_position;
    return static_cast<std::uint64_t>(bytes) + smallest_file * step.sectors.size();
}

double machine_slowness() {
    constexpr double reference_seconds = 1.4e-3;
    const Rules rules = variant_rules("six");
    const Layout layout(rules.board);
    // `Kernel::slowness` tells how much quicker the other kernels are.
    SweepContext context(rules, layout, kernels::portable(), {});
    const Table<std::uint8_t> table = context.new_table<std::uint8_t>({5, 5});
    Sweeper<std::uint8_t>& sweeper = context.sweeper<std::uint8_t>(0);
    std::chrono::duration<double> shortest = std::chrono::hours(1);
    for (int round = 0; round < 8; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (const int slab : table.index().slabs()) {
            sweeper.fetch_replies(table, slab);
            sweeper.take_sum(table, [](auto...) {});
        }
        shortest = std::min<decltype(shortest)>(shortest, std::chrono::steady_clock::now() - start);
    }
    // A solve also waits for memory, in which machines differ less than in this sweep.
    return std::sqrt(shortest.count() / reference_seconds);
}

}  // namespace moulin
