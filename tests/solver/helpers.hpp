#pragma once

#include <array>
#include <string>
#include <utility>

#include "game/rules_json.hpp"
#include "solver/kernels/kernel.hpp"
#include "solver/solve.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin::test {

/// A way to solve, which must not change the result.
struct Way {
    std::string kernel = "auto";
    int threads = 1;
    Tuning tuning{};
    bool least_memory = false;
};

inline constexpr double always_dense = 0;
inline constexpr double always_sparse = 1e9;

/// With a grain of one, even the smallest sector is shared among the threads.
inline Way way(std::string kernel, int threads, double dense_share, int longest_coded) {
    Way result{std::move(kernel), threads};
    result.tuning.dense_share = dense_share;
    result.tuning.longest_coded = longest_coded;
    result.tuning.grain = 1;
    return result;
}

inline void solve_in(const std::filesystem::path& folder, const Rules& rules,
                     std::optional<int> stones, const Way& how) {
    SolveOptions options;
    options.job.folder = folder;
    options.job.kernel = how.kernel;
    options.job.threads = how.threads;
    options.max_stones = stones;
    options.tuning = how.tuning;
    if (how.least_memory) options.memory = forecast(rules, options).memory;
    solve(rules, options);
}

inline Agreement agreement(const Rules& rules, std::optional<int> stones = {},
                           const Way& how = {}) {
    const TemporaryFolder folder;
    solve_in(folder.path(), rules, stones, how);
    return compare_with_oracle(Database(folder.path()), stones);
}

/// Returns the longest distance.
inline int check_agrees(const Rules& rules, std::optional<int> stones = {}, const Way& how = {}) {
    CAPTURE(to_json(rules), how.kernel, how.threads);
    const Agreement found = agreement(rules, stones, how);
    CHECK(found.boards > 0);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
    return found.longest;
}

inline Way way_of_seed(unsigned seed) {
    const std::vector<Kernel> kernels = available_kernels();
    const std::array shares{Tuning{}.dense_share, always_dense, always_sparse};
    Way result = way(kernels[seed % kernels.size()].name, seed % 7 == 0 ? 3 : 1,
                     shares[seed / 3 % 3], seed % 4 == 0 ? 2 : 255);
    result.least_memory = seed % 5 < 2;
    return result;
}

/// Three files and four ranks, with mills along both: small, and yet with keys as well as lanes.
inline Rules lattice(const std::string& settings) {
    return parse_rules(R"({"points": "a4 b4 c4 a3 b3 c3 a2 b2 c2 a1 b1 c1", "lines": [
        "a4-b4-c4", "a3-b3-c3", "a2-b2-c2", "a1-b1-c1", "a4-a3-a2", "a3-a2-a1", "c4-c3-c2",
        "c3-c2-c1", "b4-b3", "b2-b1"], )" +
                       settings + "}");
}

}  // namespace moulin::test
