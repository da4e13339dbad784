#include "solver/verify/verify.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <set>
#include <utility>

#include "db/database_reader.hpp"
#include "game/moves.hpp"
#include "solver/schedule/dispatcher.hpp"
#include "solver/schedule/memory_model.hpp"
#include "solver/schedule/plan.hpp"
#include "solver/sweep/load_table.hpp"
#include "solver/sweep/one_ply.hpp"
#include "solver/system/machine.hpp"
#include "solver/tables/cell_choice.hpp"
#include "solver/tables/value_counts.hpp"

namespace moulin {
namespace {

/// Enough for one wrong value and all its parents.
constexpr std::size_t max_mismatches_kept = 4096;
constexpr std::size_t sample_cache_bytes = std::size_t{64} << 20;

/// No repair finds such a fault, for the file passes its checksums.
DatabaseError untrue(const SectorReader& reader, const std::string& problem) {
    return {Fault::damaged,
            reader.path(),
            problem,
            {Remedy::Action::replace_file, reader.path().parent_path()}};
}

/// Puts first the mismatches that no other one explains, and drops all but a few.
void put_causes_first(const Rules& rules, std::vector<Mismatch>& mismatches) {
    const std::vector<Symmetry> symmetries = fold(rules.board).symmetries;
    const auto key = [](Position position, const Symmetry& symmetry) {
        position.mover.stones = image(symmetry, position.mover.stones);
        position.opponent.stones = image(symmetry, position.opponent.stones);
        return stones_key(position);
    };
    std::set<std::uint64_t> wrong;
    for (const Mismatch& mismatch : mismatches) {
        for (const Symmetry& symmetry : symmetries) wrong.insert(key(mismatch.position, symmetry));
    }
    std::stable_partition(mismatches.begin(), mismatches.end(), [&](const Mismatch& mismatch) {
        return std::ranges::none_of(legal_moves(rules, mismatch.position), [&](const Move& move) {
            return wrong.contains(stones_key(after(mismatch.position, move)));
        });
    });
    mismatches.resize(std::min(mismatches.size(), max_mismatches_listed));
}

/// Proves the tasks that this rank is given, and keeps the faults that it finds.
class Prover {
public:
    Prover(SectorStore& store, const MemoryModel& memory, const Kernel& kernel, int threads,
           Sample sample)
        : store_(store),
          context_(store.rules(), store.layout(), kernel, {threads}),
          database_(store.folder(), sample_cache_bytes),
          sample_(sample) {
        database_.require_distances("the proof");
        const std::uint64_t budget = std::max(usable_memory(), memory.needed(threads));
        memory.allow_caches(store, context_, budget, threads);
        if (store.manifest().chained) {
            context_.recovered.allow(std::min(RecoveredTables::ample_bytes, usable_memory() / 4));
        }
    }

    /// Returns how many positions were sampled, or none if a sector fails.
    std::optional<std::uint64_t> prove(const std::vector<Sector>& sectors) {
        check_each(sectors, [&](Sector sector) { return check_by_sweep(sector); });
        if (!proof.holds()) return std::nullopt;
        std::uint64_t sampled = 0;
        check_each(sectors, [&](Sector sector) {
            SpotCheck check =
                spot_check(database_, store_.index(sector), sample_, context_.threads.count);
            sampled += check.positions;
            return std::move(check.mismatches);
        });
        return proof.holds() ? std::optional(sampled) : std::nullopt;
    }

    Proof proof;  ///< Its faults so far.

private:
    /// Notes the mismatches that check(sector) returns, and the damage that it meets.
    template <class Check>
    void check_each(const std::vector<Sector>& sectors, Check check) {
        for (const Sector sector : sectors) {
            try {
                std::vector<Mismatch> found = check(sector);
                found.resize(std::min(found.size(), max_mismatches_kept));
                proof.mismatches.insert(proof.mismatches.end(), found.begin(), found.end());
            } catch (const DatabaseError& error) {
                if (error.fault() != Fault::damaged) throw;
                if (proof.bad.empty()) proof.bad.push_back(error);
            }
        }
    }

    std::vector<Mismatch> check_by_sweep(Sector sector) {
        return with_cell_type(store_, sector, [&]<class Cell>(Cell /*type*/) {
            return check_against(best_moves<Cell>(store_, context_, alone_, sector));
        });
    }

    /// Compares a sector's file with the values that its successors give.
    template <class Cell>
    std::vector<Mismatch> check_against(const Table<Cell>& expected) {
        const SectorReader reader = store_.open(expected.sector());
        const SectorHead& head = reader.head();
        std::vector<Mismatch> found = head.derived ? std::vector<Mismatch>() : compare(expected);
        if (!found.empty()) return found;
        const std::vector<ValueCount> counts = count_values(expected, context_.threads).counts;
        const auto invalid = [](const ValueCount& count) {
            return Cells<Cell>::of(count.value) == Cells<Cell>::invalid;
        };
        if (counts != head.summary.counts || std::ranges::any_of(counts, invalid)) {
            throw untrue(reader, "the counts in its head are not those of its positions");
        }
        if (!head.derived) return {};
        if (digest_table(expected, head, context_.kernel, context_.threads) != head.digest) {
            throw untrue(reader, "the values that its successors give fail its checksum");
        }
        context_.recovered.keep(expected, context_.kernel, context_.threads);
        return {};
    }

    template <class Cell>
    std::vector<Mismatch> compare(const Table<Cell>& expected) {
        const SectorIndex& index = expected.index();
        const auto stored =
            load_table<Cell>(store_, context_, alone_, index.sector(), std::identity());
        std::atomic<bool> differs = false;
        context_.threads.for_each_slab(index, [&](int slab, int /*thread*/) {
            const std::span<const Cell> cells = stored.slab(slab);
            if (!std::equal(cells.begin(), cells.end(), expected.slab(slab).begin()))
                differs = true;
        });
        if (!differs) return {};

        // A wrong value need not fit a cell, so the file is asked for it.
        DatabaseReader file(std::make_shared<FolderStorage>(store_.folder()), 0);
        DatabaseReader::Cursor cursor;
        std::vector<Mismatch> found;
        for (std::uint64_t at = 0; at < index.size() && found.size() < max_mismatches_kept; ++at) {
            if (stored.cells()[at] == expected.cells()[at]) continue;
            const Value in_table = Cells<Cell>::value(stored.cells()[at]);
            found.push_back({index.position(at),
                             file.read({&file.open(index.sector()), at}, cursor).value_or(in_table),
                             Cells<Cell>::value(expected.cells()[at])});
        }
        return found;
    }

    const SectorStore& store_;
    RankGroup alone_;
    SweepContext context_;
    Database database_;
    Sample sample_;
};

/// A task for each step whose sectors are all wanted. One ply proves any sector from files that are
/// there already, so no task waits for another, and each costs its positions.
std::vector<Task> proving_tasks(const std::vector<Task>& steps, const std::set<Sector>& wanted) {
    std::vector<Task> tasks;
    for (const Task& step : steps) {
        if (wanted.contains(step.sectors.front()) && wanted.contains(step.sectors.back())) {
            tasks.push_back({step.sectors, static_cast<double>(step.positions), step.positions});
        }
    }
    return tasks;
}

std::string list_digests(const SectorStore& store) {
    std::string digests;
    for (const Sector sector : store.graph().sectors()) {
        if (store.has_file(sector)) digests += std::to_string(store.open(sector).head().digest);
        digests += ' ';
    }
    return digests;
}

}  // namespace

Proof prove(const Job& job, const std::vector<Sector>& sectors, Sample sample) {
    SectorStore store(job.folder, read_manifest(job.folder));
    const std::vector<Task> steps = plan_steps(store);
    const std::vector<Task> tasks = proving_tasks(steps, {sectors.begin(), sectors.end()});
    const std::vector<Worker> workers = register_worker(job, store.rules(), {});
    // A proof writes nothing, so any folder with the same sectors will do.
    agree_on_folder(job, store, [&] { return list_digests(store); });
    const int threads = plan_threads(job, total_positions(job.is_coordinator() ? tasks : steps));
    Prover prover(store, MemoryModel(store, steps), choose_kernel(job.kernel), threads, sample);
    const auto run = [&](const auto& given, RankGroup& /*group*/) { return prover.prove(given); };
    Dispatched result = run_tasks(job, tasks, run, workers);

    Proof& proof = prover.proof;
    // Another rank reports only that a task fails, so this one repeats it to learn why.
    if (result.stopped_at && proof.holds() && prover.prove(tasks[*result.stopped_at].sectors)) {
        proof.bad.emplace_back(Fault::damaged, job.folder,
                               "the proof of sector " +
                                   to_string(tasks[*result.stopped_at].sectors.front()) +
                                   " fails on another rank, and holds on rank 0");
    }
    for (const std::size_t task : result.finished) {
        proof.sectors += tasks[task].sectors.size();
        proof.positions += tasks[task].positions;
    }
    proof.sampled = result.sum;
    proof.shares = std::move(result.shares);
    if (!proof.holds()) put_causes_first(store.rules(), proof.mismatches);
    return proof;
}

}  // namespace moulin
