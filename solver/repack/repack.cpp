#include "solver/repack/repack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "db/format/chains.hpp"
#include "solver/errors.hpp"
#include "solver/repack/repack_plan.hpp"
#include "solver/repack/repack_sector.hpp"
#include "solver/schedule/memory_model.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/system/machine.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/tables/table_files.hpp"
#include "solver/verify/checksums.hpp"

namespace moulin {
namespace {

void check_options(const RepackOptions& options, const Rules& rules) {
    if (options.level && (*options.level < min_level || *options.level > max_level)) {
        throw InputError(fmt::format("the level must be from {} to {}", min_level, max_level));
    }
    if (options.level && options.smallest) {
        throw InputError("the smallest form chooses the coding itself, and so takes no level");
    }
    if (options.search && !options.smallest) {
        throw InputError("only the smallest form leaves plies to a search");
    }
    if (options.search && (*options.search < 1 || *options.search > max_search_plies)) {
        throw InputError(fmt::format("the search must be from 1 to {} plies", max_search_plies));
    }
    if (options.values_only && (rules.move_limit || rules.endgame_limit)) {
        throw DistancesNeeded(rules);
    }
}

/// The intact sectors. A sector may become derived only if its successors are among them.
std::vector<Sector> sound_sectors(const SectorStore& store) {
    const FileCheck check = check_files(store, nullptr);
    if (check.bad.empty()) return check.sound;
    const DatabaseError& first = check.bad.front();
    throw DatabaseError(Fault::damaged, store.folder(),
                        std::string("nothing was repacked: ") + first.what(), first.remedy());
}

using Heads = std::map<Sector, SectorHead>;

std::set<Sector> derived_among(const Heads& heads) {
    std::set<Sector> derived;
    for (const auto& [sector, head] : heads) {
        if (head.derived) derived.insert(sector);
    }
    return derived;
}

/// The sectors that are to be derived in the end. A stopped repack finds the same ones again.
std::set<Sector> plan_derived(const SectorStore& store, const RepackOptions& options,
                              const Heads& heads) {
    if (options.level) return {};
    if (!options.smallest) return derived_among(heads);
    std::map<Sector, std::uint64_t> savings;
    for (const auto& [sector, head] : heads) {
        savings[sector] =
            entropy(store.manifest().distances ? head.summary
                                               : values_only(head.summary, store.index(sector)));
    }
    if (const std::set<Sector> now = derived_among(heads);
        !options.search && is_chained(store.graph(), now)) {
        // No file states the depth of the earlier search, but its plan covers what is derived.
        for (int plies = 2; plies <= max_search_plies; ++plies) {
            std::set<Sector> plan = choose_chains(store.graph(), savings, plies);
            if (std::ranges::includes(plan, now)) return plan;
        }
        return now;
    }
    const int plies = options.search.value_or(1);
    if (plies > 1) return choose_chains(store.graph(), savings, plies);
    return choose_derived(store.graph(), savings,
                          store.manifest().chained ? std::set<Sector>() : derived_among(heads));
}

/// The rewrite that one sector's file needs.
struct Change {
    Sector sector;
    Coding coding;
    bool look_ahead;  ///< The file is derived, so the values must come from its successors.
};

/// The rewrites, in order. Sectors that regain their values come before those that become derived,
/// so every chain on the way is part of an old one or a new one.
std::vector<Change> find_changes(const SectorStore& store, const RepackOptions& options,
                                 const Heads& heads, const std::set<Sector>& derived) {
    std::vector<Change> changes;
    for (const Sector sector : store.graph().sectors()) {
        if (!heads.contains(sector)) continue;
        const SectorHead& head = heads.at(sector);
        Coding coding{Method::zstd, std::max(head.level, default_repack_level), false};
        if (options.level) {
            coding.level = *options.level;
        } else if (derived.contains(sector)) {
            coding = {Method::zstd, 0, true};
        } else if (options.smallest || head.method == Method::modelled) {
            coding = {Method::modelled, 0, false};
        }
        if (coding == coding_of(head) && head.distances == store.manifest().distances) continue;
        changes.push_back({sector, coding, head.derived});
    }
    std::stable_partition(changes.begin(), changes.end(), [](const Change& change) {
        return change.look_ahead || !change.coding.derived;
    });
    return changes;
}

/// The most look-aheads that are under way at once, each waiting for the table of the next.
int deepest_look_ahead(const SectorGraph& graph, std::set<Sector> derived,
                       const std::vector<Change>& changes) {
    const auto is_derived = [&](Sector sector) { return derived.contains(sector); };
    int deepest = 0;
    for (const Change& change : changes) {
        if (!change.look_ahead) continue;
        deepest = std::max(deepest, chain_length(graph, change.sector, is_derived));
        if (!change.coding.derived) derived.erase(change.sector);
    }
    return deepest;
}

struct RepackMemory {
    std::size_t cache_bytes;        ///< For each Sweeper.
    std::uint64_t recovered_bytes;  ///< For RecoveredTables.
};

/// Throws MemoryShortage. Files pass through a few blocks at a time, so only the steps with a
/// look-ahead, which holds whole sectors, count.
RepackMemory fit_in_memory(const SectorStore& store, std::vector<Step> steps, const Heads& heads,
                           const std::vector<Change>& changes, std::uint64_t budget, int threads) {
    const std::set<Sector> derived = derived_among(heads);
    const int waiting = std::max(0, deepest_look_ahead(store.graph(), derived, changes) - 1);
    std::set<Sector> swept = waiting > 0 ? derived : std::set<Sector>();
    for (const Change& change : changes) {
        if (change.look_ahead) swept.insert(change.sector);
    }
    std::erase_if(steps, [&](const Step& step) {
        return std::ranges::none_of(step.sectors,
                                    [&](Sector each) { return swept.contains(each); });
    });
    const MemoryModel memory(store, steps);
    const std::uint64_t held = waiting * (memory.needed(threads) - memory.needed(threads, 0));
    const std::uint64_t needed = memory.needed(threads) + held;
    if (needed > budget) throw MemoryShortage(needed, budget);
    return {memory.divide(budget - held, threads).cache_bytes,
            waiting > 0 ? std::min(RecoveredTables::ample_bytes, (budget - needed) / 4) : 0};
}

/// A task for each change. It costs by the sector's positions, and by the bytes that they take now.
std::vector<Task> repacking_tasks(const SectorStore& store, const Heads& heads,
                                  const std::vector<Change>& changes) {
    std::vector<Task> tasks;
    for (const Change& change : changes) {
        const SectorHead& head = heads.at(change.sector);
        std::uint64_t work = 1;
        if (!change.coding.derived || head.distances != store.manifest().distances) {
            work += head.summary.positions + (change.coding.derived ? 0 : 100 * head.summary.bytes);
        }
        tasks.push_back({.sectors = {change.sector}, .cost = static_cast<double>(work)});
    }
    return tasks;
}

/// Writes a derived sector anew, from the values of its successors.
void rewrite_derived(SectorStore& store, SweepContext& context, const SectorReader& old,
                     Packing packing) {
    const Sector sector = old.index().sector();
    with_cell_type(store, sector, [&]<class Cell>(Cell /*type*/) {
        RankGroup alone;
        Table<Cell> table = best_moves<Cell>(store, context, alone, sector);
        if (store.manifest().distances &&
            digest_table(table, old.head(), context.kernel, context.threads) != old.head().digest) {
            throw damage(old.path(), "the values that its successors give fail its checksum");
        }
        if (packing.derived) context.recovered.keep(table, context.kernel, context.threads);
        write_table(store, table, context.kernel, context.threads, packing);
    });
}

/// Returns whether the file was replaced.
bool apply(SectorStore& store, SweepContext& context, const Change& change) {
    const Coding coding = change.coding;
    const SectorReader old = store.open(change.sector);
    if (!change.look_ahead) return recode(store, old, coding, context.threads.count);
    // A model is learnt from a file, so such a sector is first written as a solve would write it.
    const bool modelled = coding.method == Method::modelled;
    rewrite_derived(store, context, old, {modelled ? min_level : coding.level, coding.derived});
    if (modelled) recode(store, store.open(change.sector), coding, context.threads.count);
    return true;
}

}  // namespace

Repacked repack(const RepackOptions& options) {
    const std::filesystem::path& folder = options.job.folder;
    check_options(options, read_manifest(folder).rules);
    const Kernel kernel = choose_kernel(options.job.kernel);
    const FolderLock lock(folder);
    SectorStore store(folder, read_manifest(folder));
    const std::vector<Step> steps = plan_steps(store);
    const int threads = options.job.thread_count(total_positions(steps));
    const std::vector<Sector> sectors = sound_sectors(store);
    Heads heads;
    for (const Sector sector : sectors) heads[sector] = store.open(sector).head();

    std::string written = to_json(store.manifest());
    const auto write_manifest = [&](const Manifest& manifest) {
        if (to_json(manifest) == written) return;
        written = to_json(manifest);
        write_atomically(manifest_path(folder), written);
    };
    Manifest manifest = store.manifest();
    if (options.values_only) manifest.distances = false;
    store.set_manifest(manifest);
    const std::set<Sector> derived = plan_derived(store, options, heads);
    const std::vector<Change> changes = find_changes(store, options, heads, derived);
    const RepackMemory memory = fit_in_memory(
        store, steps, heads, changes, options.memory ? *options.memory : usable_memory(), threads);

    remove_leftovers(folder);
    Repacked result{.sectors = sectors.size(), .bytes_before = database_bytes(folder)};
    // The manifest drops the distances before any file does, for readers ignore those that it does
    // not promise. It allows chains from before the first is made until the last is gone.
    const bool chained = is_chained(store.graph(), derived);
    manifest.chained = manifest.chained || chained;
    write_manifest(manifest);
    SweepContext context(store.rules(), store.layout(), kernel, {threads}, memory.cache_bytes);
    context.recovered.allow(memory.recovered_bytes);
    auto change = changes.begin();
    run_in_order(repacking_tasks(store, heads, changes), options.job.report,
                 [&](const Task& /*task*/) {
                     if (apply(store, context, *change++)) ++result.rewritten;
                 });
    manifest.chained = chained;
    write_manifest(manifest);
    result.bytes_after = database_bytes(folder);
    return result;
}

}  // namespace moulin
