#include "solver/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "db/rule_recovery.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/mpi/cluster.hpp"
#include "tools/options/job_options.hpp"
#include "tools/options/rule_options.hpp"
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
    const Database database(folder);
    fmt::print("{}\n", start_sentence(database, start_value(database)));
}

struct Solve {
    RuleOptions rule_options;
    JobOptions job_options;
    ClusterOptions cluster;
    std::optional<std::uint64_t> memory;
    std::optional<int> ranks;
    std::optional<int> max_stones;
    bool repair = false;
    bool dry_run = false;
    bool no_disk_check = false;

    void declare(Command& command) {
        rule_options.declare(command);
        job_options.declare(command);
        cluster.declare(command);
        command.size_option("--memory", memory, "The most memory to use, such as 4G");
        command.option("--max-stones", "N", max_stones,
                       "Solve only the endgames with nothing in hand and at most N stones in all");
        command.flag("--repair", repair, "Also rebuild the files that fail their checksums");
        command.flag("--dry-run", dry_run, "Only print the expected memory, disk and time");
        command.option("--ranks", "N", ranks, "With --dry-run: predict for so many MPI ranks");
        command.flag("--no-disk-check", no_disk_check, "Start even if the disk seems too small");
    }

    /// The rules to solve. With `--repair` they are found even if the manifest is unreadable.
    [[nodiscard]] Rules rules() const {
        try {
            return rule_options.rules();
        } catch (const DatabaseError& error) {
            if (!repair || error.fault() != Fault::damaged) throw;
            return rule_options.rules_from_options();
        }
    }

    /// The command that makes this call again.
    [[nodiscard]] std::string command() const {
        return rule_options.solve_command() + job_options.typed() +
               (max_stones ? fmt::format(" --max-stones {}", *max_stones) : "") +
               (repair ? " --repair" : "") + (no_disk_check ? " --no-disk-check" : "") +
               memory_option(memory);
    }
    /// The same with one option changed.
    template <class T, class Given>
    [[nodiscard]] std::string command_with(T Solve::*option, Given value) const {
        Solve changed = *this;
        changed.*option = value;
        return changed.command();
    }

    /// With no `--memory`, it is the machine that is too small, and some endgames may still fit.
    [[noreturn]] void advise(const MemoryShortage& shortage, const Rules& chosen,
                             const SolveOptions& options) const {
        if (memory) throw budget_too_small(shortage, command_with(&Solve::memory, std::nullopt));
        const std::optional<int> stones = most_stones_within(shortage.budget, chosen, options);
        if (!stones) throw shortage;
        throw Error(fmt::format("{}; solve the smaller endgames alone with `{}`", shortage.what(),
                                command_with(&Solve::max_stones, stones)));
    }

    /// A repair keeps this call's options, so that it does not go on to solve more than was asked.
    [[nodiscard]] std::optional<Advice> repair_advice(const DatabaseError& error,
                                                      const Rules& chosen) const {
        const auto& [action, folder] = error.remedy();
        const bool needs_manifest = action == Remedy::Action::repair_manifest;
        if (action == Remedy::Action::repair ||
            (needs_manifest && !repair && was_solved_under(folder, chosen))) {
            return Advice{"rebuild it with", command_with(&Solve::repair, true)};
        }
        if (needs_manifest && repair) {
            const std::string found = advice_for(error).command;
            const std::string words = "give the rule options that it was made with";
            return Advice{found.empty() ? words : words + ", as in", found};
        }
        return std::nullopt;
    }

    [[nodiscard]] Status run() {
        rule_options.limit_to_endgames(max_stones);
        if (ranks && !dry_run) {
            throw InputError(
                fmt::format("--ranks goes with --dry-run; to use {0} ranks, start the solve under "
                            "mpirun -n {0}",
                            *ranks));
        }
        return cluster.run_ranks("solve", [&](Network* network) { return run(network); });
    }

    [[nodiscard]] Status run(Network* network) const {
        const auto started = std::chrono::steady_clock::now();
        const Rules chosen = rules();
        ProgressDisplay display("solving");
        const Job job = cluster.spread(job_options.job(rule_options.folder(), display), network);
        const SolveOptions options{job, max_stones, memory, repair, !no_disk_check, {}};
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
            advise(shortage, chosen, options);
        } catch (const DiskShortage& shortage) {
            throw AdvisedError(shortage, {"make room, or try anyway with",
                                          command_with(&Solve::no_disk_check, true)});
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
