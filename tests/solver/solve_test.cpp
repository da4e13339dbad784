#include "solver/solve.hpp"

#include <fstream>
#include <future>

#include "game/rules_json.hpp"
#include "game/variants.hpp"
#include "solver/machine.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

namespace fs = std::filesystem;
using test::TemporaryFolder;
using test::unlimited;

/// A way to solve, which must not change the result.
struct Way {
    std::string kernel = "auto";
    int threads = 1;
    Tuning tuning{};
};

constexpr double always_dense = 0;
constexpr double always_thin = 1e9;

/// With a grain of one, even the smallest sector is shared among the threads.
Way way(std::string kernel, int threads, double dense_share, int longest_coded) {
    Way result{std::move(kernel), threads};
    result.tuning.dense_share = dense_share;
    result.tuning.longest_coded = longest_coded;
    result.tuning.grain = 1;
    return result;
}

void solve_in(const fs::path& folder, const Rules& rules, std::optional<int> stones,
              const Way& how) {
    SolveOptions options;
    options.job.folder = folder;
    options.job.kernel = how.kernel;
    options.job.threads = how.threads;
    options.max_stones = stones;
    options.tuning = how.tuning;
    solve(rules, options);
}

test::Agreement agreement(const Rules& rules, std::optional<int> stones = {}, const Way& how = {}) {
    const TemporaryFolder folder;
    solve_in(folder.path(), rules, stones, how);
    return test::compare_with_oracle(Database(folder.path()));
}

/// Returns the longest distance.
int check_agrees(const Rules& rules, std::optional<int> stones = {}, const Way& how = {}) {
    CAPTURE(to_json(rules), how.kernel, how.threads);
    const test::Agreement found = agreement(rules, stones, how);
    CHECK(found.boards > 0);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
    return found.longest;
}

Way way_of_seed(unsigned seed) {
    const std::vector<Kernel> kernels = available_kernels();
    const std::array shares{Tuning{}.dense_share, always_dense, always_thin};
    return way(kernels[seed % kernels.size()].name, seed % 7 == 0 ? 3 : 1, shares[seed / 3 % 3],
               seed % 4 == 0 ? 2 : 255);
}

/// Three files and four ranks, with mills along both: small, and yet with keys as well as lanes.
Rules lattice(const std::string& settings) {
    return parse_rules(R"({"points": "a4 b4 c4 a3 b3 c3 a2 b2 c2 a1 b1 c1", "lines": [
        "a4-b4-c4", "a3-b3-c3", "a2-b2-c2", "a1-b1-c1", "a4-a3-a2", "a3-a2-a1", "c4-c3-c2",
        "c3-c2-c1", "b4-b3", "b2-b1"], )" +
                       settings + "}");
}

TEST_CASE("three and four agree with the oracle", "[solver]") {
    for (const char* name : {"three", "four"}) {
        check_agrees(variant_rules(name));
        check_agrees(unlimited(name, Metric::capture));
        check_agrees(unlimited(name, Metric::end));
    }
}

TEST_CASE("five agrees with the oracle", "[solver]") {
    check_agrees(variant_rules("five"));
}

TEST_CASE("each house rule agrees with the oracle", "[solver]") {
    const char* const settings = GENERATE(
        R"("stones": 3)", R"("stones": 4)", R"("stones": 4, "flying": false)",
        R"("stones": 4, "mill_capture": "never")", R"("stones": 4, "mill_capture": "always")",
        R"("stones": 4, "first_mill_wins": true)", R"("stones": 4, "move_limit": null)",
        R"("stones": 4, "distance": "end")", R"("stones": 4, "slide_while_placing": true)",
        R"("stones": 6, "full_board": "draw")", R"("stones": 6, "distance": "end")");
    check_agrees(lattice(settings));
}

TEST_CASE("a move limit cuts the distances just where the oracle does", "[solver]") {
    Rules rules = unlimited("five", Metric::capture);
    const int longest = check_agrees(rules, 7);
    REQUIRE(longest > 20);
    // Around 126, cells change from one byte to two.
    for (const int limit : {1, 2, 3, 10, longest - 1, longest, 126, 127}) {
        rules.move_limit = limit;
        CHECK(check_agrees(rules, 7) == std::min(limit, longest));
    }
}

TEST_CASE("three against three on 24 points agrees with the oracle", "[solver]") {
    CHECK(check_agrees(variant_rules("nine"), 6) == 26);
}

TEST_CASE("random boards and rules agree with the oracle", "[solver]") {
    for (unsigned seed = 0; seed < 36; ++seed) {
        check_agrees(test::random_rules(seed, 5 + seed % 7, 5), {}, way_of_seed(seed));
    }
}

TEST_CASE("every kernel, number of threads and kind of pass gives the same bytes", "[solver]") {
    Rules lasker = unlimited("five", Metric::end);
    lasker.stones = 3;
    lasker.flying = lasker.slide_while_placing = true;
    const std::vector<std::pair<Rules, std::optional<int>>> games{
        {variant_rules("five"), {}},
        {unlimited("seven", Metric::end), 8},
        {unlimited("nine", Metric::capture), 7},
        {lasker, {}}};
    std::vector<Way> ways{way("auto", 2, Tuning{}.dense_share, 3)};
    for (const Kernel& kernel : available_kernels()) {
        ways.push_back(way(kernel.name, 2 + static_cast<int>(ways.size()), always_dense, 255));
    }
    ways.push_back(way("auto", 3, always_thin, 255));

    for (const auto& [rules, stones] : games) {
        const TemporaryFolder plain;
        solve_in(plain.path(), rules, stones, {});
        const test::Contents expected = test::contents_of(plain.path());
        for (const Way& how : ways) {
            CAPTURE(rules.name, how.kernel, how.threads, how.tuning.dense_share);
            const TemporaryFolder other;
            solve_in(other.path(), rules, stones, how);
            CHECK((test::contents_of(other.path()) == expected));
        }
    }
}

TEST_CASE("six and seven agree with the oracle", "[solver][.slow]") {
    auto seven = std::async(std::launch::async, [] { return agreement(variant_rules("seven")); });
    check_agrees(variant_rules("six"));
    check_agrees(unlimited("five", Metric::end));

    Rules lasker = variant_rules("five");
    lasker.stones = 4;
    lasker.flying = lasker.slide_while_placing = true;
    check_agrees(lasker);
    check_agrees(unlimited("nine", Metric::end), 7);
    check_agrees(variant_rules("twelve"), 6);
    for (unsigned seed = 100; seed < 300; ++seed) {
        check_agrees(test::random_rules(seed, 4 + seed % 10, 6), {}, way_of_seed(seed));
    }
    const test::Agreement found = seven.get();
    CHECK(found.boards > 0);
    CAPTURE(found.faults);
    CHECK(found.faults.empty());
}

TEST_CASE("a container's limits are found, in both versions of control groups", "[solver]") {
    const TemporaryFolder root;
    const auto write = [&](const fs::path& name, const std::string& text) {
        fs::create_directories((root.path() / name).parent_path());
        std::ofstream(root.path() / name) << text << '\n';
    };
    const int threads = usable_threads(root.path());
    const std::uint64_t memory = usable_memory(root.path());

    SECTION("version 2, where a parent has the lower limit") {
        write("proc/self/cgroup", "0::/pod/job");
        write("sys/fs/cgroup/pod/job/memory.max", "max");
        write("sys/fs/cgroup/pod/job/cpu.max", "max 100000");
        CHECK(usable_memory(root.path()) == memory);
        CHECK(usable_threads(root.path()) == threads);
        write("sys/fs/cgroup/pod/memory.max", "123456789");
        write("sys/fs/cgroup/pod/cpu.max", "50000 100000");
    }
    SECTION("version 1, where a container sees its own group as the root") {
        write("proc/self/cgroup", "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
        CHECK(usable_memory(root.path()) == memory);
        CHECK(usable_threads(root.path()) == threads);
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "123456789");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000");
    }
    CHECK(usable_memory(root.path()) == 123'456'789);
    CHECK(usable_threads(root.path()) == 1);
}

}  // namespace
}  // namespace moulin
