#include "solver/verify/verify.hpp"

#include <fmt/format.h>

#include <chrono>

#include "api/json/database_json.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "solver/kernels/kernel.hpp"
#include "solver/schedule/plan.hpp"
#include "solver/verify/checksums.hpp"
#include "tools/commands/commands.hpp"
#include "tools/mpi/cluster.hpp"
#include "tools/options/job_options.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

using api::Json;

std::string value_text(Value value) {
    if (value.outcome == Outcome::draw) return "draw";
    return fmt::format("{} in {}", to_string(value.outcome), value.distance);
}

Json to_json(Value value) {
    return {{"value", to_string(value.outcome)},
            {"distance", value.outcome == Outcome::draw ? Json() : Json(value.distance)}};
}

Json to_json(std::optional<std::uint64_t> checksum) {
    return checksum ? Json(fmt::format("{:016x}", *checksum)) : Json();
}

/// A line for each fault; none if every check has passed.
std::vector<std::string> errors_of(const Database& database, const FileCheck& files,
                                   const Proof& proof) {
    std::vector<std::string> errors;
    for (const DatabaseError& error : files.bad) errors.push_back(explain(error));
    for (const DatabaseError& error : proof.bad) errors.push_back(explain(error));
    for (const auto& [position, stored, expected] : proof.mismatches) {
        errors.push_back(explain(
            DatabaseError(Fault::damaged, sector_path(database.folder(), sector_of(position)),
                          fmt::format("the proof fails at {}: stored {}, but its moves give {}",
                                      to_string(database.rules().board, position),
                                      value_text(stored), value_text(expected)))));
    }
    if (files.contents && files.published && files.contents != files.published) {
        errors.push_back(explain(DatabaseError(
            Fault::damaged, database.folder(),
            fmt::format("its contents have the checksum {:016x}, and the published one is {:016x}",
                        *files.contents, *files.published),
            {Remedy::Action::solve_elsewhere, database.folder()})));
    }
    return errors;
}

void print_json(const Database& database, const FileCheck& files, const Proof& proof,
                const std::vector<std::string>& errors) {
    Json wrong = Json::array();
    for (const Mismatch& mismatch : proof.mismatches) {
        wrong.push_back({{"position", to_string(database.rules().board, mismatch.position)},
                         {"stored", to_json(mismatch.stored)},
                         {"expected", to_json(mismatch.expected)}});
    }
    const auto start = errors.empty() ? start_value(database) : std::nullopt;
    Json report = api::provenance(database.rules());
    report.update({{"ok", errors.empty()},
                   {"complete", files.sound == database.graph().sectors()},
                   {"start", start ? Json(to_string(start->outcome)) : Json()},
                   {"sectors", database.graph().sectors().size()},
                   {"sectors_checked", files.sound.size()},
                   {"sectors_proved", proof.sectors},
                   {"positions_proved", proof.positions},
                   {"positions_sampled", proof.sampled},
                   {"checksum", to_json(files.contents)},
                   {"published_checksum", to_json(files.published)},
                   {"wrong_positions", wrong},
                   {"errors", errors}});
    fmt::print("{}\n", api::to_line(report));
}

void print_checksums(const Database& database, const FileCheck& files) {
    const std::size_t sectors = database.graph().sectors().size();
    fmt::print("Rules: {}.\nChecked by moulin {}.\n", describe(database.rules()), MOULIN_VERSION);
    fmt::print("The checksums hold in {} of {} sectors{}.\n", files.sound.size(), sectors,
               files.sound.size() < sectors ? "; the others are not solved yet" : "");
    if (!files.contents) return;
    fmt::print("Contents: {}\n{}\n",
               checksum_line({database.rules(), database.has_distances()}, *files.contents),
               files.published ? "That is the published checksum."
                               : "No checksum is published for these rules.");
}

void print_proof(const Proof& proof, std::chrono::duration<double> taken) {
    print_shares(proof.shares);
    fmt::print("Proved {} positions as stored in {}, and {} of them again by plain moves.\n",
               count_text(proof.positions), duration_text(taken.count()),
               count_text(proof.sampled));
}

struct Verify {
    RuleOptions rule_options;
    Job job;
    bool quick = false;
    bool exhaustive = false;
    bool json = false;
    std::optional<std::uint64_t> sample_size;
    std::uint64_t seed = Sample{}.seed;

    void declare(Command& command) {
        rule_options.declare(command);
        declare_job(command, job);
        declare_cluster(command, job);
        command.flag("--quick", quick, "Check only the checksums");
        command.flag("--exhaustive", exhaustive,
                     "Check every position again by plain moves, not just a sample (slow)");
        command.option("--sample", "N", sample_size,
                       fmt::format("Positions of each sector to check again by plain moves "
                                   "(default: {})",
                                   *Sample{}.size));
        command.option("--seed", "N", seed, "Chooses that sample");
        command.flag("--json", json, "Print one JSON object");
        command.refuse_with("--quick", {"--seed", "--isa"});
        command.refuse_with("--exhaustive", {"--seed"});
    }

    [[nodiscard]] FileCheck run_checks() const {
        // Wrong options are refused before any work.
        static_cast<void>(plan_threads(job, 0));
        static_cast<void>(choose_kernel(job.kernel));
        return check_files(job.folder, ProgressDisplay("checking").callback());
    }

    Proof run_proof(const std::vector<Sector>& sectors) {
        ProgressDisplay display("proving");
        job.report = display.callback();
        return prove(job, sectors, {exhaustive || sample_size ? sample_size : Sample{}.size, seed});
    }

    [[nodiscard]] Status run() {
        if (quick + exhaustive + sample_size.has_value() > 1) {
            throw InputError("give only one of --quick, --exhaustive and --sample");
        }
        return run_ranks(quick ? "verify --quick" : "verify", job, [&] { return run_rank(); });
    }

    [[nodiscard]] Status run_rank() {
        const auto started = std::chrono::steady_clock::now();
        const Database database = rule_options.open();
        if (!quick) database.require_distances("the full proof, unlike verify --quick,");
        job.folder = database.folder();
        if (!job.is_coordinator()) {
            if (!quick) run_proof({});
            return Status::success;
        }
        const FileCheck files = run_checks();
        const bool proves = !quick && files.bad.empty();
        const Proof proof = proves ? run_proof(files.sound) : Proof();

        const std::vector<std::string> errors = errors_of(database, files, proof);
        for (const std::string& error : errors) print_message(error);
        if (json) {
            print_json(database, files, proof, errors);
        } else if (errors.empty()) {
            print_checksums(database, files);
            if (proves) print_proof(proof, std::chrono::steady_clock::now() - started);
            fmt::print("{}\n", start_sentence(database));
        }
        return errors.empty() ? Status::success : Status::data_fault;
    }
};

}  // namespace

void add_verify(CommandLine& line) {
    line.add<Verify>("verify", "Prove a database right, or check only its checksums");
}

}  // namespace moulin::tools
