#include "solver/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "db/folder_contents.hpp"
#include "solver/errors.hpp"
#include "solver/schedule/cost_model.hpp"
#include "solver/schedule/dispatcher.hpp"
#include "solver/schedule/memory_model.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/system/machine.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/verify/checksums.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

/// One rank's view of a solve.
struct Solver {
    const SolveOptions& options;
    const Job& job = options.job;
    SectorStore store;
    // These follow from the rules, the options and the machine, whatever the folder holds.
    Kernel kernel = choose_kernel(job.kernel);
    std::vector<Task> steps = plan_steps(store, options.max_stones);
    MemoryModel memory{store, steps};
    std::uint64_t budget = options.memory ? *options.memory : usable_memory() / job.local_ranks();
    int threads = plan_threads(job, total_positions(steps));
    MemoryLimits limits{};
    // The part of the steps that the folder still lacks.
    std::vector<Task> tasks;
    Forecast work;

    Solver(const Rules& rules, const SolveOptions& given)
        : options(given), store(job.folder, {rules}) {
        if (steps.empty()) {
            throw InputError(fmt::format("this game has no endgame of at most {} stones in all",
                                         options.max_stones.value_or(0)));
        }
        while (!job.threads && threads > 1 && memory.needed(threads) > budget) --threads;
        limits = memory.divide(budget, threads);
    }

    /// Whether a sector needs no solving. A damaged head is an error, unless it is to be repaired.
    [[nodiscard]] bool is_finished(Sector sector) const {
        if (!store.has_file(sector)) return false;
        try {
            static_cast<void>(store.open(sector));
            if (options.repair) check_file(store, sector);
            return true;
        } catch (const DatabaseError& error) {
            if (!options.repair || error.fault() != Fault::damaged) throw;
            return false;
        }
    }

    void find_work() {
        tasks.clear();
        work = {.threads = threads, .memory = memory.needed(threads)};
        for (Task step : steps) {
            work.sectors += step.sectors.size();
            work.positions += step.positions;
            step.cost = 0;
            for (const Sector each : step.sectors) step.cost += solving_seconds(store, each);
            step.cost *= kernel.slowness;
            const std::uint64_t disk = expected_disk(step, store.rules().metric);
            std::erase_if(step.sectors, [&](Sector each) { return is_finished(each); });
            if (step.sectors.empty()) continue;
            work.sectors_left += step.sectors.size();
            work.positions_left += step.positions;
            work.disk += disk;
            tasks.push_back(std::move(step));
        }
    }

    /// One rank with the memory for the largest task is enough: the others get smaller ones.
    void find_work_that_fits(const std::vector<Worker>& workers) {
        find_work();
        const auto offered = std::ranges::max(workers, {}, &Worker::largest_table).largest_table;
        for (const Task& task : tasks) {
            if (task.largest_table > offered) throw MemoryShortage(work.memory, budget);
        }
        const std::uint64_t free = free_disk(job.folder);
        if (!options.ignore_disk && work.disk > free)
            throw DiskShortage(job.folder, work.disk, free);
    }

    void solve_step(const std::vector<Sector>& sectors, SweepContext& context, RankGroup& group) {
        const Sector first = sectors.front();
        const auto write = [&](auto table) { write_table(store, table, kernel, context.threads); };
        if (is_cyclic(store.graph(), first)) {
            const CycleOptions chosen{options.tuning.dense_share, options.tuning.longest_coded,
                                      limits.save_memory, limits.overflow_bytes};
            if (solve_cycle(store, context, group, sectors, chosen)) return;
            throw MemoryShortage(memory.needed_at_worst(threads), budget);
        }
        if (exits_fit_in_turns(store, first)) {
            return write(best_moves<Byte>(store, context, group, first, Unit::turns));
        }
        with_cell_type(store, first, [&]<class Cell>(Cell /*type*/) {
            write(best_moves<Cell>(store, context, group, first));
        });
    }

    /// Solves the tasks that this rank is given. The coordinator also hands them out.
    Solved run(const std::vector<Worker>& workers) {
        SweepContext context(store.rules(), store.layout(), kernel,
                             {threads, options.tuning.grain, options.tuning.runner},
                             limits.cache_bytes);
        context.pool.set_least_cells(limits.largest_table);
        memory.allow_caches(store, context, budget, threads);
        if (threads > 1) store.writer().enable();
        const TaskRunner runner = [&](const std::vector<Sector>& sectors, RankGroup& group) {
            solve_step(sectors, context, group);
            if (job.ranks() > 1) store.writer().wait();  // Another may need the file next.
            return 0;
        };
        Dispatched result = run_tasks(job, tasks, runner, workers);
        store.writer().wait();
        return {work, std::move(result.shares)};
    }
};

}  // namespace

Forecast forecast(const Rules& rules, const SolveOptions& options, int ranks) {
    validate(rules);
    if (ranks < 1 || ranks > max_ranks) {
        throw InputError(fmt::format("the number of ranks must be from 1 to {}", max_ranks));
    }
    Solver solver(rules, options);
    solver.store.set_manifest(find_manifest(options.job.folder, rules, options.repair).manifest);
    solver.find_work();
    // Other machines may have the cores that this one lacks, and another speed.
    const int cores = ranks > 1 ? solver.threads : std::min(solver.threads, usable_threads());
    solver.work.prediction = predict(solver.tasks, ranks, cores);
    if (ranks == 1) solver.work.prediction.time *= machine_slowness();
    return solver.work;
}

Solved solve(const Rules& rules, const SolveOptions& options) {
    validate(rules);
    const Job& job = options.job;
    std::optional<FolderLock> lock;  // After an error too, it outlasts the solver's last write.
    Solver solver(rules, options);
    const std::vector<Worker> workers =
        register_worker(job, rules, {solver.threads, solver.limits.largest_table});
    // The ranks know the coordinator's folder by a file of random bytes. It has the name of an
    // unfinished manifest, so the next solve removes it if this one is killed.
    const auto read_signature = [&] {
        const File file(link_target(manifest_path(job.folder)) += AtomicFile::suffix);
        Bytes bytes(std::min<std::uint64_t>(file.size(), 64));
        file.read(0, bytes);
        return std::string(bytes.begin(), bytes.end());
    };
    if (!job.is_coordinator()) {
        agree_on_folder(job, solver.store, read_signature);
        return solver.run(workers);
    }

    if (std::error_code error; !fs::is_directory(job.folder, error)) {
        // A refusal must leave no new folder behind, and the lock needs one.
        solver.find_work_that_fits(workers);
        create_folder(job.folder);
    }
    lock.emplace(job.folder);
    const auto [manifest, is_written] = find_manifest(job.folder, rules, options.repair);
    solver.store.set_manifest(manifest);
    solver.find_work_that_fits(workers);

    remove_leftovers(job.folder);
    if (job.ranks() > 1) {
        AtomicFile signature(manifest_path(job.folder));  // Never committed, and so removed.
        std::random_device random;
        signature.write(0, MessageWriter().put(random()).put(random()).bytes());
        signature.sync();
        agree_on_folder(job, solver.store, read_signature);
    }
    if (!is_written) write_atomically(manifest_path(job.folder), to_json(manifest));
    return solver.run(workers);
}

}  // namespace moulin
