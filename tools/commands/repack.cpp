#include "solver/repack/repack.hpp"

#include <fmt/format.h>

#include <chrono>

#include "db/codec/codec.hpp"
#include "db/format/chains.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/mpi/launcher.hpp"
#include "tools/options/job_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/remedy.hpp"

namespace moulin::tools {
namespace {

struct Repack {
    RuleOptions rule_options;
    JobOptions job_options;
    RepackOptions options;

    void declare(Command& command) {
        rule_options.declare(command);
        job_options.declare(command);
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
    [[nodiscard]] std::string command(const std::filesystem::path& folder) const {
        return command_on("repack", folder) + job_options.typed() +
               (options.level ? fmt::format(" --level {}", *options.level) : "") +
               (options.smallest ? " --smallest" : "") +
               (options.search ? fmt::format(" --search {}", *options.search) : "") +
               (options.values_only ? " --values-only" : "");
    }

    [[nodiscard]] Repacked repack_in(const std::filesystem::path& folder) const {
        ProgressDisplay display("repacking");
        RepackOptions chosen = options;
        chosen.job = job_options.job(folder, display);
        explain_interruption();
        try {
            return repack(chosen);
        } catch (const MemoryShortage& shortage) {
            if (!options.memory) throw;
            throw budget_too_small(shortage, command(folder));
        } catch (const DistancesNeeded& refusal) {
            const Advice elsewhere = advice_for(lacks_distances(folder, ""));
            throw InputError(fmt::format(
                "{}; solve the game with no limit by `{} --move-limit none{}`", refusal.what(),
                elsewhere.command, refusal.has_endgame_limit ? " --endgame-limit none" : ""));
        }
    }

    [[nodiscard]] Status run() const {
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
        const std::filesystem::path folder = rule_options.open(0).folder();
        const Repacked done = repack_in(folder);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        fmt::print("Repacked {} of {} sectors in {}{}.\n", done.rewritten, done.sectors,
                   duration_text(taken.count()),
                   done.rewritten < done.sectors ? "; the others needed no change" : "");
        fmt::print("The database took {}, and now takes {} in {}.\n", bytes_text(done.bytes_before),
                   bytes_text(done.bytes_after), printable(folder.string()));
        return Status::success;
    }
};

}  // namespace

void add_repack(CommandLine& line) {
    line.add<Repack>("repack", "Make a finished database smaller, in place");
}

}  // namespace moulin::tools
