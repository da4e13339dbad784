#include "solver/repack/repack.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <set>

#include "db/folder_contents.hpp"
#include "db/format/chains.hpp"
#include "solver/errors.hpp"
#include "solver/repack/derived_planner.hpp"
#include "solver/repack/repack_sector.hpp"
#include "solver/schedule/dispatcher.hpp"
#include "solver/schedule/memory_model.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/system/machine.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/tables/table_files.hpp"
#include "solver/verify/checksums.hpp"

namespace moulin {
namespace {

/// The zero-order entropy of a sector's values, in bits. Unlike the size of its file, this does not
/// change with repacking.
std::uint64_t entropy(const SectorSummary& summary) {
    double bits = 0;
    for (const ValueCount& count : summary.counts) {
        const auto classes = std::clamp<std::uint64_t>(count.classes, 1, summary.positions);
        const double share = static_cast<double>(classes) / static_cast<double>(summary.positions);
        bits -= static_cast<double>(classes) * std::log2(share);
    }
    return static_cast<std::uint64_t>(bits);
}

/// Chooses the sectors to derive. A chain gets up to `plies` sectors with stones in hand; by
/// default as many as it may have among those that are derived `now`.
std::set<Sector> choose_derived(const SectorStore& store, const DerivedPlanner& planner,
                                const std::set<Sector>& now, std::optional<int> plies) {
    if (plies > 1) return planner.with_chains(*plies);
    if (!plies && is_chained(store.graph(), now)) {
        // No file states the depth of the earlier search, but its plan covers what is derived.
        for (int depth = 2; depth <= max_search_plies; ++depth) {
            std::set<Sector> plan = planner.with_chains(depth);
            if (std::ranges::includes(plan, now)) return plan;
        }
        return now;
    }
    std::set<Sector> plan = store.manifest().chained ? std::set<Sector>() : now;
    for (const Sector sector : planner.without_chains()) planner.add_if_free(sector, plan);
    return plan;
}

/// The rewrites that a database needs, each as a task for one sector. They follow from the sound
/// files' heads alone, so a stopped repack finds the same ones again.
struct Changes {
    Changes(const SectorStore& store, const RepackOptions& options, std::span<const Sector> sound) {
        std::vector<SectorHead> heads;
        DerivedPlanner::Savings savings;
        for (const Sector sector : sound) {
            const SectorHead& head = heads.emplace_back(store.open(sector).head());
            if (head.derived) derived_before.insert(sector);
            savings[sector] = entropy(new_summary(store, head));
        }
        if (!options.level) derived_after = derived_before;
        if (options.smallest) {
            derived_after =
                choose_derived(store, {store.graph(), savings}, derived_before, options.search);
        }
        for (const SectorHead& head : heads) add(head, options, store.manifest().distances);
        // Sectors that regain their values come before those that become derived, so every chain
        // on the way is part of an old one or a new one.
        std::stable_partition(tasks.begin(), tasks.end(), [&](const Task& task) {
            return derived_before.contains(task.sectors.front()) ||
                   !derived_after.contains(task.sectors.front());
        });
    }

    void add(const SectorHead& old, const RepackOptions& options, bool distances) {
        const Sector sector = old.summary.sector;
        Coding coding{Method::zstd, 0, derived_after.contains(sector), distances};
        if (options.level) {
            coding.level = *options.level;
        } else if (!coding.derived && (options.smallest || old.method == Method::modelled)) {
            coding.method = Method::modelled;
        } else if (!coding.derived) {
            coding.level = std::max(old.level, default_repack_level);
        }
        if (coding == coding_of(old)) return;
        codings.emplace(sector, coding);
        // It costs by the sector's positions, and by the bytes that they take now.
        std::uint64_t work = 1;
        if (!coding.derived || distances != old.distances) work += old.summary.positions;
        if (!coding.derived) work += 100 * old.summary.bytes;
        tasks.push_back({.sectors = {sector}, .cost = static_cast<double>(work)});
    }

    /// The most look-aheads that are under way at once, each waiting for the table of the next.
    [[nodiscard]] int deepest_look_ahead(const SectorGraph& graph) const {
        std::set<Sector> derived = derived_before;
        const auto is_derived = [&](Sector sector) { return derived.contains(sector); };
        int deepest = 0;
        for (const Task& task : tasks) {
            const Sector sector = task.sectors.front();
            deepest = std::max(deepest, chain_length(graph, sector, is_derived));
            if (!derived_after.contains(sector)) derived.erase(sector);
        }
        return deepest;
    }

    /// Throws MemoryShortage. Files pass through a few blocks at a time, so only the steps with a
    /// look-ahead, which holds whole sectors, count.
    void fit_in_memory(const SectorStore& store, std::vector<Task> steps, std::uint64_t budget,
                       int threads) {
        const int waiting = std::max(0, deepest_look_ahead(store.graph()) - 1);
        const auto is_swept = [&](Sector sector) {
            return derived_before.contains(sector) && (waiting > 0 || codings.contains(sector));
        };
        std::erase_if(
            steps, [&](const Task& step) { return std::ranges::none_of(step.sectors, is_swept); });
        const MemoryModel memory(store, steps);
        const std::uint64_t held = waiting * (memory.needed(threads) - memory.needed(threads, 0));
        const std::uint64_t needed = memory.needed(threads) + held;
        if (needed > budget) throw MemoryShortage(needed, budget);
        cache_bytes = memory.divide(budget - held, threads).cache_bytes;
        if (waiting > 0)
            recovered_bytes = std::min(RecoveredTables::ample_bytes, (budget - needed) / 4);
    }

    std::set<Sector> derived_before;
    std::set<Sector> derived_after;
    std::map<Sector, Coding> codings;  ///< Of the sectors that have a task.
    std::vector<Task> tasks;
    std::size_t cache_bytes = 0;        ///< For each Sweeper.
    std::uint64_t recovered_bytes = 0;  ///< For RecoveredTables.
};

/// Writes a derived sector anew, from the values of its successors.
void rewrite_derived(SectorStore& store, SweepContext& context, RankGroup& group, Sector sector,
                     Coding coding) {
    const SectorReader old = store.open(sector);
    // A model is learnt from a file, so such a sector is first written as a solve would write it.
    const bool modelled = coding.method == Method::modelled;
    with_cell_type(store, sector, [&]<class Cell>(Cell /*type*/) {
        Table<Cell> table = best_moves<Cell>(store, context, group, sector);
        if (coding.distances &&
            digest_table(table, old.head(), context.kernel, context.threads) != old.head().digest) {
            throw damage(old.path(), "the values that its successors give fail its checksum");
        }
        if (coding.derived) context.recovered.keep(table, context.kernel, context.threads);
        write_table(store, table, context.kernel, context.threads,
                    modelled ? min_level : coding.level, coding.derived);
    });
    if (modelled) recode(store, sector, coding, context.threads.count);
}

}  // namespace

Repacked repack(const RepackOptions& options) {
    const std::filesystem::path& folder = options.job.folder;
    const Kernel kernel = choose_kernel(options.job.kernel);
    const FolderLock lock(folder);
    Manifest written = read_manifest(folder);
    const Rules rules = written.rules;
    assert(!options.values_only || (!rules.move_limit && !rules.endgame_limit));
    SectorStore store(folder, {rules, written.distances && !options.values_only, written.chained});
    const std::vector<Task> steps = plan_steps(store);
    const int threads = plan_threads(options.job, total_positions(steps));
    const FileCheck files = check_files(folder);
    if (!files.bad.empty()) {
        const DatabaseError& first = files.bad.front();
        throw DatabaseError(Fault::damaged, folder,
                            std::string("nothing was repacked: ") + first.what(), first.remedy());
    }
    Changes changes(store, options, files.sound);
    changes.fit_in_memory(store, steps, options.memory ? *options.memory : usable_memory(),
                          threads);

    remove_leftovers(folder);
    Repacked result{.sectors = files.sound.size(), .bytes_before = database_bytes(folder)};
    // The manifest drops the distances before any file does, for readers ignore those that it does
    // not promise. It allows chains from before the first is made until the last is gone.
    const auto write_manifest = [&](bool chained) {
        if (written.distances == store.manifest().distances && written.chained == chained) return;
        written = {rules, store.manifest().distances, chained};
        write_atomically(manifest_path(folder), to_json(written));
    };
    const bool chained = is_chained(store.graph(), changes.derived_after);
    write_manifest(chained || written.chained);
    SweepContext context(store.rules(), store.layout(), kernel, {threads}, changes.cache_bytes);
    context.recovered.allow(changes.recovered_bytes);
    const auto rewrite = [&](const std::vector<Sector>& sectors, RankGroup& group) {
        const Sector sector = sectors.front();
        const Coding coding = changes.codings.at(sector);
        if (!changes.derived_before.contains(sector)) return recode(store, sector, coding, threads);
        rewrite_derived(store, context, group, sector, coding);
        return true;
    };
    result.rewritten = run_tasks(options.job, changes.tasks, rewrite).sum;
    write_manifest(chained);
    result.bytes_after = database_bytes(folder);
    return result;
}

}  // namespace moulin
