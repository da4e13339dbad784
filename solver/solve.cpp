#include "solver/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "db/error.hpp"
#include "db/location.hpp"
#include "solver/machine.hpp"
#include "solver/one_ply.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

/// The manifest to work under: the folder's own if it has a sound one.
struct Target {
    Manifest manifest;
    bool is_written;
};

/// A repair may write a new manifest only among sectors that prove the rules to be the same.
Manifest recover_manifest(const Rules& rules, const fs::path& folder) {
    const Workshop shop(folder, {rules}, choose_kernel("auto"), 1);
    std::optional<Manifest> recovered;
    for (const Sector sector : shop.graph.sectors()) {
        try {
            const bool distances = shop.open(sector).head().distances;
            recovered = {rules, distances && (!recovered || recovered->distances)};
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): others may be sound.
        }
    }
    if (recovered) return *recovered;
    throw DatabaseError(Fault::wrong_rules, folder,
                        "it has no sound manifest, and no sector here was solved under these "
                        "rules; give the rule options that it was made with");
}

std::optional<fs::path> first_file(const fs::path& folder) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const fs::path name = entry.path().filename();
        const bool leftover = name == (manifest_path({}) += AtomicFile::suffix);
        if (!leftover && name != "lost+found") return name;
    }
    return std::nullopt;
}

Target find_target(const Rules& rules, const SolveOptions& options) {
    const fs::path& folder = options.job.folder;
    if (!holds_database(folder)) {
        const auto other = first_file(folder);
        if (!other) return {{rules}, false};
        if (options.repair) return {recover_manifest(rules, folder), false};
        throw DatabaseError(Fault::no_database, folder,
                            fmt::format("it holds other files, such as {}, and no database; name "
                                        "an empty or new folder, or add --repair if its manifest "
                                        "was lost",
                                        other->string()));
    }
    try {
        Manifest manifest = read_manifest(folder);
        require_rules(folder, manifest.rules, rules);
        return {std::move(manifest), true};
    } catch (const DatabaseError& error) {
        if (!options.repair || error.fault() != Fault::damaged) throw;
        return {recover_manifest(rules, folder), false};
    }
}

/// Whether a sector needs no solving. A damaged head is an error, unless it is to be repaired.
bool is_finished(const Workshop& shop, Sector sector, bool repair) {
    if (!sector_exists(shop.folder, sector)) return false;
    try {
        const SectorReader reader = shop.open(sector);
        if (repair) reader.check_blocks();
        return !repair || reader.head().distances || !shop.manifest.distances;
    } catch (const DatabaseError& error) {
        if (!repair || error.fault() != Fault::damaged) throw;
        return false;
    }
}

struct Work {
    Forecast forecast;
    std::vector<Step> steps;
    std::set<Sector> missing;
};

Work find_work(const Workshop& shop, const SolveOptions& options) {
    const std::vector<Step> all = plan_steps(shop.rules(), options.max_stones);
    if (all.empty()) {
        throw InputError(fmt::format("this game has no endgame of at most {} stones in all",
                                     options.max_stones.value_or(0)));
    }
    Work work;
    Forecast& forecast = work.forecast;
    for (const Step& step : all) {
        const std::size_t missing_before = work.missing.size();
        for (const Sector sector : step.sectors) {
            if (!is_finished(shop, sector, options.repair)) work.missing.insert(sector);
        }
        forecast.sectors += step.sectors.size();
        forecast.positions += step.positions;
        if (work.missing.size() == missing_before) continue;
        work.steps.push_back(step);
        forecast.positions_left += step.positions;
        forecast.disk += step.disk;
        forecast.seconds += step.seconds;
    }
    forecast.sectors_left = work.missing.size();
    forecast.threads = shop.threads;
    forecast.memory = memory_needed(shop.rules(), work.steps, shop.threads);
    forecast.seconds *= shop.kernel.slowness / std::min(shop.threads, usable_threads());
    return work;
}

/// By default no more threads than fit in the memory.
int choose_threads(const Rules& rules, const SolveOptions& options) {
    const std::vector<Step> steps = plan_steps(rules, options.max_stones);
    int threads = options.job.thread_count(steps);
    if (options.job.threads) return threads;
    const std::uint64_t budget = options.memory ? *options.memory : usable_memory();
    while (threads > 1 && memory_needed(rules, steps, threads) > budget) --threads;
    return threads;
}

void check_room(const Forecast& forecast, const SolveOptions& options) {
    if (forecast.sectors_left == 0) return;
    const auto mebibytes = [](std::uint64_t bytes) { return (bytes + (1 << 20) - 1) >> 20; };
    if (options.memory && forecast.memory > *options.memory) {
        throw InputError(
            fmt::format("the memory budget is too small: this solve needs --memory {}M",
                        mebibytes(forecast.memory)));
    }
    if (const std::uint64_t usable = usable_memory(); !options.memory && forecast.memory > usable) {
        throw Error(
            fmt::format("this solve needs up to {} MiB of memory, and {} MiB are to be had "
                        "here; --max-stones solves the smaller endgames alone",
                        mebibytes(forecast.memory), usable >> 20));
    }
    const std::uint64_t free = free_disk(options.job.folder);
    if (options.check_disk && forecast.disk > free) {
        throw DatabaseError(
            Fault::io, options.job.folder,
            fmt::format("the disk has {} MiB free, and this solve should need about "
                        "{} MiB; make room, or try with --no-disk-check",
                        free >> 20, mebibytes(forecast.disk)));
    }
}

void solve_step(Workshop& shop, const Step& step, const std::set<Sector>& missing, Tuning tuning) {
    if (step.cyclic) {
        std::vector<Sector> kept = step.sectors;
        std::erase_if(kept, [&](Sector sector) { return missing.contains(sector); });
        return solve_cycle(shop, step.sectors, kept, tuning);
    }
    with_cell_type(shop, step.sectors.front(), [&]<class Cell>(Cell /*type*/) {
        Table<Cell> table = best_moves<Cell>(shop, step.sectors.front());
        write_table(shop, table);
    });
}

}  // namespace

Forecast forecast(const Rules& rules, const SolveOptions& options) {
    validate(rules);
    const Workshop shop(options.job.folder, find_target(rules, options).manifest,
                        choose_kernel(options.job.kernel), choose_threads(rules, options));
    return find_work(shop, options).forecast;
}

Forecast solve(const Rules& rules, const SolveOptions& options) {
    validate(rules);
    const fs::path& folder = options.job.folder;
    const Kernel kernel = choose_kernel(options.job.kernel);
    const int threads = choose_threads(rules, options);
    if (std::error_code error; !fs::is_directory(folder, error)) {
        check_room(forecast(rules, options), options);  // A refusal leaves no empty folder.
        create_folder(folder);
    }
    const FolderLock lock(folder);
    const Target target = find_target(rules, options);
    Workshop shop(folder, target.manifest, kernel, threads);
    shop.grain = options.tuning.grain;
    const Work work = find_work(shop, options);
    check_room(work.forecast, options);

    const std::uint64_t budget = options.memory ? *options.memory : usable_memory();
    shop.pool.expect(largest_table(work.steps), budget < 2 * work.forecast.memory);
    remove_leftovers(folder);
    if (!target.is_written) write_atomically(manifest_path(folder), to_json(target.manifest));
    if (threads > 1) shop.scribe.work_behind();
    run_steps(work.steps, options.job.report,
              [&](const Step& step) { solve_step(shop, step, work.missing, options.tuning); });
    shop.scribe.finish();
    return work.forecast;
}

}  // namespace moulin
