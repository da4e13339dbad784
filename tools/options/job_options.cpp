#include "tools/options/job_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <string_view>

namespace moulin::tools {
namespace {

extern "C" void say_and_die(int signal) {
    constexpr std::string_view advice =
        "\nmoulin: stopped; finished sectors are kept, and the same command goes on from them\n";
    [[maybe_unused]] const auto ignored = ::write(STDERR_FILENO, advice.data(), advice.size());
    // To die of the signal itself tells a calling shell to stop too.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void declare_job(Command& command, Job& job) {
    command.option("--threads", "N", job.threads, "Threads to use (default: all cores)");
    command.option("--isa", "KERNEL", job.kernel,
                   "The instructions to use; all give the same bytes");
    command.choices("--isa", {"auto", "avx512", "avx2", "neon", "portable"});
}

std::string typed_options(const Job& job) {
    return (job.threads ? fmt::format(" --threads {}", *job.threads) : "") +
           (job.kernel != "auto" ? " --isa " + job.kernel : "");
}

std::string memory_option(std::optional<std::uint64_t> bytes) {
    return bytes ? fmt::format(" --memory {}M", mebibytes(*bytes)) : "";
}

InputError budget_too_small(const MemoryShortage& shortage, const std::string& command) {
    const std::string option = memory_option(shortage.needed);
    return InputError(fmt::format("the memory budget is too small: this job needs{}, as in `{}{}`",
                                  option, command, option));
}

void explain_interruption() {
    for (const int signal : {SIGINT, SIGTERM}) {
        if (std::signal(signal, say_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

std::optional<Value> start_value(const Database& database) {
    const Position start = start_position(database.rules());
    if (!database.is_solved(sector_of(start))) return std::nullopt;
    return database.lookup(start);
}

std::string start_sentence(const Database& database) {
    const std::optional<Value> start = start_value(database);
    if (!start) return "The start position is not solved yet.";
    const Rules& rules = database.rules();
    const auto verdict = [&](Value value, std::string_view side) {
        if (value.outcome == Outcome::draw) return std::string("a draw");
        const bool counted = rules.metric == Metric::end && database.has_distances();
        return fmt::format("a {} for {}{}", to_string(value.outcome), side,
                           counted ? fmt::format(", in {} plies", value.distance) : "");
    };
    if (handicap(rules) == 0) {
        return fmt::format("The start position is {}.", verdict(*start, "the side that begins"));
    }
    const Position other = start_position(rules, Color::black);
    const bool solved = database.is_solved(sector_of(other));
    return fmt::format("The start position is {} if White begins. If Black begins, it is {}.",
                       verdict(*start, "White"),
                       solved ? verdict(database.lookup(other), "Black") : "not solved yet");
}

}  // namespace moulin::tools
