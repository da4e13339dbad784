#include "solver/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "db/folder_contents.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/mpi/cluster.hpp"
#include "tools/options/job_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

void print_forecast(const Forecast& forecast, int ranks) {
    fmt::print("sectors    {} ({} to solve)\n", forecast.sectors, forecast.sectors_left);
    fmt::print("positions  {} as stored ({} to solve)\n", count_text(forecast.positions),
               count_text(forecast.positions_left));
    fmt::print("memory     {}{} will do\n", bytes_text(forecast.memory),
               ranks > 1 ? " a rank" : "");
    fmt::print("disk       about {}\n", bytes_text(forecast.disk));
    fmt::print("time       about {} with --threads {}{}\n", duration_text(forecast.prediction.time),
               forecast.threads, ranks > 1 ? fmt::format(" on each of {} ranks", ranks) : "");
    if (ranks == 1) return;
    fmt::print("exchanged  about {}\n", bytes_text(forecast.prediction.bytes_exchanged));
    fmt::print("path       about {}, if no ranks shared a pair of sectors\n",
               duration_text(forecast.prediction.critical_path));
}

/// The largest `--max-stones`, below that of the options, whose endgames fit the budget.
std::optional<int> most_stones_within(std::uint64_t budget, const Rules& rules,
                                      SolveOptions options) {
    const int asked =
        std::min(options.max_stones.value_or(max_points), rules.stones.white + rules.stones.black);
    std::optional<int> most;
    for (int stones = 2 * min_stones; stones < asked; ++stones) {
        options.max_stones = stones;
        try {
            if (forecast(rules, options).memory > budget) break;
            most = stones;
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): no endgame is that small.
        }
    }
    return most;
}

void print_summary(const Solved& done, const std::filesystem::path& folder,
                   std::chrono::duration<double> taken) {
    print_shares(done.shares);
    fmt::print("Solved {} of {} sectors in {}{}.\n", done.sectors_left, done.sectors,
               duration_text(taken.count()),
               done.sectors_left < done.sectors ? "; the others were there already" : "");
    fmt::print("They hold {} positions as stored, which count each symmetry class at least once.\n",
               count_text(done.positions));
    fmt::print("The database takes {} in {}.\n", bytes_text(database_bytes(folder)),
               printable(folder.string()));
    fmt::print("{}\n", start_sentence(Database(folder)));
}

struct Solve {
    RuleOptions rule_options;
    SolveOptions options;
    std::optional<int> ranks;
    bool dry_run = false;

    void declare(Command& command) {
        rule_options.declare(command);
        declare_job(command, options.job);
        declare_cluster(command, options.job);
        command.size_option("--memory", options.memory, "The most memory to use, such as 4G");
        command.option("--max-stones", "N", options.max_stones,
                       "Solve only the endgames with nothing in hand and at most N stones in all");
        command.flag("--repair", options.repair,
                     "Also rebuild the files that fail their checksums");
        command.flag("--dry-run", dry_run, "Only print the expected memory, disk and time");
        command.option("--ranks", "N", ranks, "With --dry-run: predict for so many MPI ranks");
        command.flag("--no-disk-check", options.ignore_disk,
                     "Start even if the disk seems too small");
    }

    /// The rules to solve. With `--repair` they are found even if the manifest is unreadable.
    [[nodiscard]] Rules rules() const {
        try {
            return rule_options.rules();
        } catch (const DatabaseError& error) {
            if (!options.repair || error.fault() != Fault::damaged) throw;
            return rule_options.rules_from_options();
        }
    }

    /// The command that makes this call again, with one option changed.
    template <class T, class Given>
    [[nodiscard]] std::string command_with(T SolveOptions::*option, Given value) const {
        SolveOptions again = options;
        again.*option = value;
        return rule_options.solve_command() + typed_options(again.job) +
               (again.max_stones ? fmt::format(" --max-stones {}", *again.max_stones) : "") +
               (again.repair ? " --repair" : "") + (again.ignore_disk ? " --no-disk-check" : "") +
               memory_option(again.memory);
    }

    /// With no `--memory`, it is the machine that is too small, and some endgames may still fit.
    [[noreturn]] void advise(const MemoryShortage& shortage, const Rules& chosen) const {
        if (options.memory) {
            throw budget_too_small(shortage, command_with(&SolveOptions::memory, std::nullopt));
        }
        const std::optional<int> stones = most_stones_within(shortage.budget, chosen, options);
        if (!stones) throw shortage;
        throw Error(fmt::format("{}; solve the smaller endgames alone with `{}`", shortage.what(),
                                command_with(&SolveOptions::max_stones, stones)));
    }

    /// A repair keeps this call's options, so that it does not go on to solve more than was asked.
    [[nodiscard]] std::optional<Advice> repair_advice(const DatabaseError& error,
                                                      const Rules& chosen) const {
        const auto& [action, folder] = error.remedy();
        const bool needs_manifest = action == Remedy::Action::repair_manifest;
        if (action == Remedy::Action::repair ||
            (needs_manifest && !options.repair && was_solved_under(folder, chosen))) {
            return Advice{"rebuild it with", command_with(&SolveOptions::repair, true)};
        }
        if (needs_manifest && options.repair) {
            const std::string found = advice_for(error).command;
            const std::string words = "give the rule options that it was made with";
            return Advice{found.empty() ? words : words + ", as in", found};
        }
        return std::nullopt;
    }

    [[nodiscard]] Status run() {
        rule_options.limit_to_endgames(options.max_stones);
        if (ranks && !dry_run) {
            throw InputError(
                fmt::format("--ranks goes with --dry-run; to use {0} ranks, start the solve under "
                            "mpirun -n {0}",
                            *ranks));
        }
        return run_ranks("solve", options.job, [&] { return run_rank(); });
    }

    [[nodiscard]] Status run_rank() {
        const auto started = std::chrono::steady_clock::now();
        const Rules chosen = rules();
        ProgressDisplay display("solving");
        Job& job = options.job;
        job.folder = rule_options.folder();
        job.report = display.callback();
        try {
            if (dry_run) {
                const int count = ranks.value_or(job.ranks());
                if (job.is_coordinator()) print_forecast(forecast(chosen, options, count), count);
                return Status::success;
            }
            if (job.is_coordinator()) explain_interruption();
            const Solved done = solve(chosen, options);
            display.end();
            const auto taken = std::chrono::steady_clock::now() - started;
            if (job.is_coordinator()) print_summary(done, job.folder, taken);
            return Status::success;
        } catch (const MemoryShortage& shortage) {
            advise(shortage, chosen);
        } catch (const DiskShortage& shortage) {
            throw AdvisedError(shortage, {"make room, or try anyway with",
                                          command_with(&SolveOptions::ignore_disk, true)});
        } catch (const DatabaseError& error) {
            if (const auto advice = repair_advice(error, chosen))
                throw AdvisedError(error, *advice);
            throw;
        }
    }
};

}  // namespace

void add_solve(CommandLine& line) {
    line.add<Solve>("solve", "Build a database, or go on with an unfinished one");
}

}  // namespace moulin::tools
