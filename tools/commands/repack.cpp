#include "solver/repack/repack.hpp"

#include <fmt/format.h>

#include <chrono>

#include "db/codec/codec.hpp"
#include "db/format/chains.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/mpi/cluster.hpp"
#include "tools/options/job_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

/// A database with a limit cannot do without its distances.
void require_no_limit(const Database& database) {
    const Rules& rules = database.rules();
    const std::optional<int> limit = rules.move_limit ? rules.move_limit : rules.endgame_limit;
    if (!limit) return;
    throw InputError(fmt::format(
        "dropping the distances is refused under {} limit: whether a win comes within {} plies "
        "depends on its distance; solve the game with no limit by `{} --move-limit none{}`",
        rules.move_limit ? "a move" : "an endgame", *limit,
        command_to_solve_anew(database.folder()),
        rules.endgame_limit ? " --endgame-limit none" : ""));
}

struct Repack {
    RuleOptions rule_options;
    RepackOptions options;

    void declare(Command& command) {
        rule_options.declare(command);
        declare_job(command, options.job);
        command.size_option("--memory", options.memory, "The most memory to use, such as 4G");
        command.option("--level", "N", options.level,
                       "Store every sector with zstd at this level, from 1 (as solved) to 22");
        command.flag("--values-only", options.values_only,
                     "Drop the distances for good; only with no move limit");
        command.flag("--smallest", options.smallest, "The least space, and slower probes");
        command.option(
            "--search", "PLIES", options.search,
            fmt::format("With --smallest: leave out so many consecutive plies of placing, "
                        "from 1 to {} (default: as now, or 1)",
                        max_search_plies));
    }

    /// The command that makes this call again, but without `--memory`.
    [[nodiscard]] std::string command() const {
        return command_on("repack", options.job.folder) + typed_options(options.job) +
               (options.level ? fmt::format(" --level {}", *options.level) : "") +
               (options.smallest ? " --smallest" : "") +
               (options.search ? fmt::format(" --search {}", *options.search) : "") +
               (options.values_only ? " --values-only" : "");
    }

    [[nodiscard]] Repacked run_job() {
        ProgressDisplay display("repacking");
        options.job.report = display.callback();
        explain_interruption();
        try {
            return repack(options);
        } catch (const MemoryShortage& shortage) {
            if (!options.memory) throw;
            throw budget_too_small(shortage, command());
        }
    }

    [[nodiscard]] Status run() {
        if (options.level && options.smallest) {
            throw InputError("--smallest chooses the coding itself; give either it or --level");
        }
        require_range("--level", options.level.value_or(min_level), min_level, max_level);
        require_range("--search", options.search.value_or(1), 1, max_search_plies);
        if (options.search && !options.smallest) {
            throw InputError(fmt::format("--search belongs to the smallest form; {} --smallest",
                                         options.level ? "replace --level with" : "add"));
        }
        require_single_process("repack");
        const auto started = std::chrono::steady_clock::now();
        const Database database = rule_options.open(0);
        if (options.values_only) require_no_limit(database);
        options.job.folder = database.folder();
        const Repacked done = run_job();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        fmt::print("Repacked {} of {} sectors in {}{}.\n", done.rewritten, done.sectors,
                   duration_text(taken.count()),
                   done.rewritten < done.sectors ? "; the others needed no change" : "");
        fmt::print("The database took {}, and now takes {} in {}.\n", bytes_text(done.bytes_before),
                   bytes_text(done.bytes_after), printable(database.folder().string()));
        return Status::success;
    }
};

}  // namespace

void add_repack(CommandLine& line) {
    line.add<Repack>("repack", "Make a finished database smaller, in place");
}

}  // namespace moulin::tools
