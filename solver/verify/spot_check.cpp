#include "solver/verify/spot_check.hpp"

#include <algorithm>
#include <random>

#include "game/moves.hpp"
#include "solver/system/threads.hpp"

namespace moulin {
namespace {

/// Neighbours in the index have their successors in the same few blocks, so a run of them costs
/// little more than one.
constexpr std::uint64_t short_run = 10;
/// For where the successors must be searched, which takes hundreds of blocks.
constexpr std::uint64_t long_run = 100;
constexpr std::uint64_t sampled_a_task = long_run;
constexpr std::uint64_t scanned_a_task = 1024;
constexpr std::uint64_t tasks_a_round = 1024;

/// Runs of neighbours from all over the sector, or with no `run_length` those from `first` on.
/// They depend on nothing but the arguments, so that any number of threads take the same sample.
std::vector<Position> choose(const SectorIndex& index, std::uint64_t seed, std::uint64_t first,
                             std::uint64_t count, std::optional<std::uint64_t> run_length) {
    std::seed_seq seeds{seed, seed >> 32, first, index.size()};
    std::mt19937_64 random(seeds);
    std::vector<Position> positions;
    for (std::uint64_t i = 0, at = first; i < count; ++i, ++at) {
        if (run_length && i % *run_length == 0) at = random() % index.size();
        positions.push_back(index.position(at % index.size()));
    }
    return positions;
}

std::vector<Mismatch> check(const Database& database, const std::vector<Position>& positions) {
    const Rules& rules = database.rules();
    std::vector<std::vector<Move>> moves;
    std::vector<Position> asked;  // Each position, then its successors.
    for (const Position& position : positions) {
        asked.push_back(position);
        moves.push_back(legal_moves(rules, position));
        for (const Move& move : moves.back()) asked.push_back(after(position, move));
    }
    const std::vector<Value> values = database.lookup(asked);

    std::vector<Mismatch> mismatches;
    auto next = values.begin();
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const Value stored = *next++;
        const auto ending = ending_on_board(rules, positions[i]);
        Value best{ending ? ending->outcome : Outcome::loss, 0};
        for (const Move& move : moves[i]) {
            const Value value = value_of_move(rules, positions[i], move, *next++);
            if (better(value, best)) best = value;
        }
        if (stored != best) mismatches.push_back({positions[i], stored, best});
    }
    return mismatches;
}

}  // namespace

SpotCheck spot_check(const Database& database, const SectorIndex& index, Sample sample,
                     int threads) {
    const std::uint64_t wanted = std::min(sample.size.value_or(index.size()), index.size());
    const bool whole = wanted == index.size();
    const std::uint64_t a_task = whole ? scanned_a_task : sampled_a_task;
    const bool searched =
        std::ranges::any_of(database.graph().successors(index.sector()),
                            [&](Sector next) { return database.search_depth(next) > 1; });
    const auto run = whole ? std::nullopt : std::optional(searched ? long_run : short_run);
    SpotCheck result;
    while (result.positions < wanted && result.mismatches.empty()) {
        const std::uint64_t round = std::min(wanted - result.positions, a_task * tasks_a_round);
        std::vector<std::vector<Mismatch>> found((round + a_task - 1) / a_task);
        parallel_for(threads, found.size(), [&](std::size_t task, int /*thread*/) {
            const std::uint64_t first = result.positions + task * a_task;
            const std::uint64_t count = std::min(a_task, wanted - first);
            found[task] = check(database, choose(index, sample.seed, first, count, run));
        });
        for (const std::vector<Mismatch>& part : found) {
            result.mismatches.insert(result.mismatches.end(), part.begin(), part.end());
        }
        result.positions += round;
    }
    return result;
}

}  // namespace moulin
