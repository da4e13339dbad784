#include "solver/solve.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>
#include <utility>

#include "solver/errors.hpp"
#include "solver/folder_manifest.hpp"
#include "solver/retrograde/retrograde.hpp"
#include "solver/schedule/cost_model.hpp"
#include "solver/schedule/dispatcher.hpp"
#include "solver/schedule/handshake.hpp"
#include "solver/schedule/memory_model.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/sweep/placements.hpp"
#include "solver/system/machine.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/tables/table_files.hpp"
#include "solver/verify/checksums.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

/// What follows from the rules, the options and the machine, whatever the folder holds.
struct Plan {
    Plan(const SectorStore& store, const SolveOptions& options)
        : kernel(choose_kernel(options.job.kernel)),
          steps(plan_steps(store, options.max_stones)),
          memory(store, steps),
          budget(options.memory ? *options.memory : usable_memory() / options.job.local_ranks()),
          threads(options.job.thread_count(total_positions(steps))) {
        if (steps.empty()) {
            throw InputError(fmt::format("this game has no endgame of at most {} stones in all",
                                         options.max_stones.value_or(0)));
        }
        while (!options.job.threads && threads > 1 && memory.needed(threads) > budget) --threads;
        limits = memory.divide(budget, threads);
    }

    Kernel kernel;
    std::vector<Step> steps;
    MemoryModel memory;
    std::uint64_t budget;
    int threads;
    MemoryLimits limits{};
};

/// Whether a sector needs no solving. A damaged head is an error, unless it is to be repaired.
bool is_finished(const SectorStore& store, Sector sector, bool repair) {
    if (!store.has_file(sector)) return false;
    try {
        const SectorReader reader = store.open(sector);
        if (repair) reader.check_blocks();
        if (repair && starts_overlong_chain(store, sector)) return false;
        return !repair || reader.head().distances || !store.manifest().distances;
    } catch (const DatabaseError& error) {
        if (!repair || error.fault() != Fault::damaged) throw;
        return false;
    }
}

/// The part of a plan that the folder still lacks.
struct WorkLeft {
    Forecast forecast;
    std::vector<Task> tasks;
};

WorkLeft find_work(const SectorStore& store, const Plan& plan, bool repair) {
    const Metric metric = store.rules().metric;
    WorkLeft work;
    Forecast& forecast = work.forecast;
    forecast.threads = plan.threads;
    forecast.memory = plan.memory.needed(plan.threads);
    for (const Step& step : plan.steps) {
        forecast.sectors += step.sectors.size();
        forecast.positions += step.positions;
        Task task = solving_task(store, step, plan.kernel.slowness);
        std::erase_if(task.sectors, [&](Sector each) { return is_finished(store, each, repair); });
        if (task.sectors.empty()) continue;
        forecast.sectors_left += task.sectors.size();
        forecast.positions_left += step.positions;
        forecast.disk += expected_disk(step, metric);
        work.tasks.push_back(std::move(task));
    }
    return work;
}

/// One rank with the memory for the largest task is enough: the others get smaller ones.
void check_resources(const WorkLeft& work, const Plan& plan, const std::vector<Worker>& workers,
                     const SolveOptions& options) {
    if (work.tasks.empty()) return;
    std::uint64_t offered = 0;
    for (const Worker& worker : workers) offered = std::max(offered, worker.largest_table);
    for (const Task& task : work.tasks) {
        if (task.largest_table > offered) throw MemoryShortage(work.forecast.memory, plan.budget);
    }
    const std::uint64_t free = free_disk(options.job.folder);
    if (options.check_disk && work.forecast.disk > free) {
        throw DiskShortage(options.job.folder, work.forecast.disk, free);
    }
}

void solve_by_one_ply(SectorStore& store, SweepContext& context, Sector sector) {
    const auto solve_in = [&]<class Cell>(Cell /*type*/, Unit unit = Unit::plies) {
        RankGroup alone;
        Table<Cell> table = best_moves<Cell>(store, context, alone, sector, unit);
        write_table(store, table, context.kernel, context.threads);
    };
    if (exits_fit_in_turns(store, sector)) return solve_in(std::uint8_t{}, Unit::turns);
    with_cell_type(store, sector, solve_in);
}

/// Solves the tasks that this rank is given. It is a TaskRunner.
class TaskSolver {
public:
    TaskSolver(SectorStore& store, const Plan& plan, const SolveOptions& options)
        : store_(store),
          plan_(plan),
          context_(store.rules(), store.layout(), plan.kernel,
                   {plan.threads, options.tuning.grain, options.tuning.runner},
                   plan.limits.cache_bytes),
          cycle_options_{options.tuning.dense_share, options.tuning.longest_coded,
                         plan.limits.save_memory, plan.limits.overflow_bytes},
          has_other_ranks_(options.job.ranks() > 1) {
        context_.pool.set_least_cells(plan.limits.largest_table);
        plan.memory.allow_caches(store, context_, plan.budget, plan.threads);
        if (plan.threads > 1) store.writer().enable();
    }

    TaskSolver(const TaskSolver&) = delete;
    TaskSolver& operator=(const TaskSolver&) = delete;
    /// After an error too, the last write ends while the folder is still locked.
    ~TaskSolver() { store_.writer().wait_quietly(); }

    std::uint64_t operator()(const std::vector<Sector>& sectors, RankGroup& group) {
        const Sector first = sectors.front();
        const bool only_places = PlacingSolver::applies(store_, first);
        if (!only_places) placements_ = {};  // The table that it keeps would be one too many.
        try {
            if (only_places) {
                Table<std::uint8_t> table =
                    placements_.best_placements(store_, context_, group, first);
                write_table(store_, table, context_.kernel, context_.threads, {},
                            placements_.counts);
            } else if (is_cyclic(store_.graph(), first)) {
                solve_cycle(store_, context_, group, sectors, cycle_options_);
            } else {
                solve_by_one_ply(store_, context_, first);
            }
        } catch (const OverflowListsFull&) {
            throw MemoryShortage(plan_.memory.needed_at_worst(plan_.threads), plan_.budget);
        }
        if (has_other_ranks_) store_.writer().wait();  // One of them may need the file next.
        return 0;
    }

private:
    SectorStore& store_;
    const Plan& plan_;
    SweepContext context_;
    PlacingSolver placements_;
    CycleOptions cycle_options_;
    bool has_other_ranks_;
};

/// The ranks know the coordinator's folder by a file of random bytes. It has the name of an
/// unfinished manifest, so the next solve removes it if this one is killed.
fs::path signature_path(const fs::path& folder) {
    return link_target(manifest_path(folder)) += AtomicFile::suffix;
}

FolderSignature signature_in(const fs::path& folder) {
    return [path = signature_path(folder)] {
        const File file(path);
        Bytes bytes(std::min<std::uint64_t>(file.size(), 64));
        file.read(0, bytes);
        return std::string(bytes.begin(), bytes.end());
    };
}

void sign_and_announce(const Job& job, const Manifest& manifest) {
    if (job.ranks() == 1) return;
    AtomicFile signature(manifest_path(job.folder));  // Never committed, and so removed.
    std::random_device random;
    signature.write(0, MessageWriter().put(random()).put(random()).bytes());
    File(signature_path(job.folder), O_WRONLY).sync();
    announce_folder(job, manifest, signature_in(job.folder));
}

}  // namespace

Forecast forecast(const Rules& rules, const SolveOptions& options, int ranks) {
    validate(rules);
    if (ranks < 1 || ranks > max_ranks) {
        throw InputError(fmt::format("the number of ranks must be from 1 to {}", max_ranks));
    }
    SectorStore store(options.job.folder, {rules});
    const Plan plan(store, options);
    store.set_manifest(find_manifest(store, options.repair).manifest);
    WorkLeft work = find_work(store, plan, options.repair);
    // Other machines may have the cores that this one lacks, and another speed.
    const int cores = ranks > 1 ? plan.threads : std::min(plan.threads, usable_threads());
    work.forecast.prediction = predict(work.tasks, ranks, cores);
    if (ranks == 1) work.forecast.prediction.time *= machine_slowness();
    return work.forecast;
}

Solved solve(const Rules& rules, const SolveOptions& options) {
    validate(rules);
    const Job& job = options.job;
    SectorStore store(job.folder, {rules});
    const Plan plan(store, options);
    const std::vector<Worker> workers =
        register_worker(job, rules, {plan.threads, plan.limits.largest_table});
    if (!job.is_coordinator()) {
        store.set_manifest(confirm_folder(job, signature_in(job.folder)));
        TaskSolver solver(store, plan, options);
        serve_tasks(job, std::ref(solver));
        return {};
    }

    if (std::error_code error; !fs::is_directory(job.folder, error)) {
        // A refusal must leave no new folder behind, and the lock needs one.
        check_resources(find_work(store, plan, options.repair), plan, workers, options);
        create_folder(job.folder);
    }
    const FolderLock lock(job.folder);
    const auto [manifest, is_written] = find_manifest(store, options.repair);
    store.set_manifest(manifest);
    const WorkLeft work = find_work(store, plan, options.repair);
    check_resources(work, plan, workers, options);

    remove_leftovers(job.folder);
    sign_and_announce(job, manifest);
    if (!is_written) write_atomically(manifest_path(job.folder), to_json(manifest));
    TaskSolver solver(store, plan, options);
    Dispatched result = dispatch_tasks(job, workers, work.tasks, std::ref(solver));
    store.writer().wait();
    return {work.forecast, std::move(result.shares)};
}

}  // namespace moulin
