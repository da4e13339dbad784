#include "solver/schedule/memory_model.hpp"

#include <algorithm>
#include <set>

#include "solver/retrograde/sector_state.hpp"
#include "solver/sweep/ban/outcome_search.hpp"
#include "solver/sweep/ban/shuttle_search.hpp"
#include "solver/tables/cell_choice.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
/// The program itself, the threads that write and show progress, and small lists.
constexpr std::uint64_t base_bytes = 40 * mebibyte;
/// A thread's stack, and its blocks for zstd.
constexpr std::uint64_t thread_bytes = 10 * mebibyte;
/// For each slab, in the few SectorIndexes that are in use at once.
constexpr std::uint64_t index_bytes = 8 * sizeof(std::uint64_t);
/// A cache may pass its limit by one growth of its largest vector.
constexpr double cache_overshoot = 1.5;
constexpr double overflow_reserve = 0.25;
/// The caches of the search for shuttles, in bytes for each position of the largest table.
constexpr int lookup_cache = 1;
constexpr int least_outcome_cache = 2;
constexpr int ample_outcome_cache = 6;
constexpr std::uint64_t lookup_reserve = 8 * mebibyte;  // Within `base_bytes`.

/// The most bytes that a step holds at once, for each position of its largest table.
double bytes_a_position(const SectorStore& store, const Task& step) {
    const SectorGraph& graph = store.graph();
    const Rules& rules = store.rules();
    const Sector sector = step.sectors.front();
    const auto places = [&](Sector each) { return graph.places(each); };
    const auto shuttles = [&](Sector each) { return has_shuttles(graph, each); };
    // One ply holds its result and one table of successors, or the two tables of a capture. It
    // holds three if it has found the placements before it turns to the slides that capture.
    int tables = std::ranges::any_of(step.sectors, places) && graph.slides(sector) ? 3 : 2;
    // The best moves so far wait while those with more victims are found.
    if (rules.captures != Captures::one) ++tables;
    // The exits wait while they are bounded, and so do the best moves of each ply of the bounds.
    // Those wait too while later shuttles are bounded.
    const bool always_slides = !rules.slide_while_placing && handicap(rules) == 0;
    if (std::ranges::any_of(step.sectors, shuttles)) tables += always_slides ? 3 : 4;
    const int cell = needs_wide_cells(store, sector) ? 2 : 1;
    if (!step.cyclic) return tables * cell;

    if (rules.metric == Metric::end) {
        // One sector waits, as states and late exits, while the other's exits are found. Then both
        // are held in that form beside the table of those exits.
        constexpr int waiting = 1 + LateExits::compact_bytes;
        return std::max(waiting + tables * cell, 2 * waiting + cell);
    }
    // One sector's states wait while the other's exits are found, in cells of one byte. At the end,
    // both are held beside the table that is being written.
    return std::max<double>(1 + tables, 2 + cell + (cell == 2 ? overflow_reserve : 0));
}

}  // namespace

MemoryModel::MemoryModel(const SectorStore& store, const std::vector<Task>& steps)
    :  // With distances to the end, the overflow lists grow as the late exits are used up.
      overflow_a_position_(store.rules().metric == Metric::end ? 2 : overflow_reserve),
      searches_shuttles_(store.rules().shuttle == Shuttle::banned),
      searches_outcomes_(searches_shuttles_ && OutcomeSearch::applies(store.rules(), {})) {
    const Layout& layout = store.layout();
    const std::uint64_t slabs = layout.classes().size();
    // Each of a cycle's two sectors has a state for each slab, and a queue of each thread.
    fixed_ = base_bytes + layout.bytes() + slabs * (index_bytes + 2 * sizeof(SlabState));
    a_thread_ = thread_bytes + 2 * slabs * sizeof(SuccessorQueues::value_type);
    std::set<Sector> fetched;
    bool wide = false;
    for (const Task& step : steps) {
        table_sizes_.push_back(step.largest_table);
        largest_ = std::max(largest_, step.largest_table);
        bytes_a_position_ = std::max(bytes_a_position_, bytes_a_position(store, step));
        fetched.insert(step.sectors.begin(), step.sectors.end());
        fetched.insert(step.inputs.begin(), step.inputs.end());
        wide = wide || needs_wide_cells(store, step.sectors.front());
    }
    if (steps.empty()) return;
    sweepers_a_thread_ = wide ? 2 : 1;
    for (int cell_size = 1; cell_size <= sweepers_a_thread_; ++cell_size) {
        a_thread_ += SuccessorRows::working_bytes(layout, fetched, cell_size) + 3 * batch_bytes;
    }
    // With less than what one sweep needs, the same shuffles would be compiled again and again.
    const std::uint64_t for_the_board = 2 * mebibyte + (std::uint64_t{64} << layout.key_points());
    least_cache_ = std::min<std::uint64_t>(for_the_board + largest_ / 8, 32 * mebibyte);
}

std::uint64_t MemoryModel::needed(int threads, std::uint64_t largest_table) const {
    const double caches = cache_overshoot * sweepers_a_thread_ * static_cast<double>(least_cache_);
    const int for_shuttles =
        (searches_shuttles_ ? lookup_cache : 0) + (searches_outcomes_ ? least_outcome_cache : 0);
    const double tables = (bytes_a_position_ + for_shuttles) * static_cast<double>(largest_table);
    return fixed_ + threads * a_thread_ + static_cast<std::uint64_t>(threads * caches + tables);
}

std::uint64_t MemoryModel::needed_at_worst(int threads) const {
    // Two sectors, in vectors that may be half empty, out of the half of the spare that they get.
    return needed(threads) + 2 * 2 * 2 * sizeof(Overflow) * largest_;
}

void MemoryModel::allow_caches(SectorStore& store, SweepContext& context, std::uint64_t budget,
                               int threads) const {
    const std::uint64_t largest = divide(budget, threads).largest_table;
    if (searches_shuttles_) store.set_lookup_cache(lookup_cache * largest + lookup_reserve);
    if (!searches_outcomes_) return;
    // They get the last quarter of what is spare.
    const std::uint64_t spare = budget - std::min(budget, needed(threads, largest));
    context.outcomes.allow(
        std::min(least_outcome_cache * largest + spare / 4, ample_outcome_cache * largest));
}

MemoryLimits MemoryModel::divide(std::uint64_t budget, int threads) const {
    std::uint64_t largest = 0;
    for (const std::uint64_t size : table_sizes_) {
        if (needed(threads, size) <= budget) largest = std::max(largest, size);
    }
    // Half of what is spare goes to the overflow lists, and a quarter to the caches.
    const std::uint64_t spare = budget - std::min(budget, needed(threads, largest));
    const double more_cache =
        static_cast<double>(spare) / 4 / (cache_overshoot * threads * sweepers_a_thread_);
    const double reserved = overflow_a_position_ * static_cast<double>(largest);
    return {.largest_table = largest,
            .cache_bytes = static_cast<std::size_t>(std::min<double>(
                static_cast<double>(least_cache_) + more_cache, ample_cache_bytes)),
            .overflow_bytes = 4 * mebibyte + static_cast<std::uint64_t>(reserved) + spare / 2,
            .save_memory = budget / 2 < needed(threads)};
}

}  // namespace moulin
