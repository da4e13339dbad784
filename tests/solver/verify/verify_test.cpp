#include "solver/verify/verify.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "game/notation.hpp"
#include "game/variants.hpp"
#include "solver/tables/table_files.hpp"
#include "solver/verify/checksums.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace moulin {
namespace {

namespace fs = std::filesystem;

/// A copy of a database, in which to plant faults.
class Copy {
public:
    explicit Copy(const Database& original) { fs::copy(original.folder(), path()); }

    [[nodiscard]] const fs::path& path() const { return folder_.path(); }
    [[nodiscard]] Job job() const {
        Job job;
        job.folder = path();
        return job;
    }

    /// Rewrites a sector, checksums and all, with a change to one position of that outcome.
    Mismatch plant(Sector sector, Outcome outcome, Value (*change)(Value), unsigned seed) const {
        using C = Cells<std::uint16_t>;
        SectorStore store(path(), read_manifest(path()));
        MemoryPool pool;
        auto table = read_table<std::uint16_t>(store, store.open(sector), std::identity(), pool,
                                               choose_kernel("auto"), {});
        std::mt19937 random(seed);
        for (;;) {
            const std::uint64_t at = random() % table.cells().size();
            const Value right = C::value(table.cells()[at]);
            if (right.outcome != outcome || right == Value{Outcome::loss, 0}) continue;
            table.cells()[at] = C::of(change(right));
            write_table(store, table, choose_kernel("auto"), {});
            return {table.index().position(at), change(right), right};
        }
    }

private:
    test::TemporaryFolder folder_;
};

Value to_draw(Value /*right*/) {
    return {};
}
Value to_win(Value /*right*/) {
    return {Outcome::win, 1};
}
Value reversed(Value right) {
    return {-right.outcome, right.distance};
}
Value lengthened(Value right) {
    return {right.outcome, right.distance + 2};
}

struct Run {
    int status;
    std::string output;
};

Run run_verify(const fs::path& folder, const std::string& options) {
    const std::string command =
        "'" MOULIN_PROGRAM "' verify --db '" + folder.string() + "' " + options + " 2>&1";
    std::FILE* const pipe = ::popen(command.c_str(), "r");
    REQUIRE(pipe != nullptr);
    std::string output;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    const int status = ::pclose(pipe);
    REQUIRE(WIFEXITED(status));
    return {WEXITSTATUS(status), output};
}

TEST_CASE("each position agrees with its children, by plain moves", "[solver]") {
    for (unsigned seed = 40; seed < 48; ++seed) {
        CAPTURE(seed);
        const Copy copy(test::solved(test::random_rules(seed, 9, 4)));
        const FileCheck files = check_files(copy.path());
        const Proof proof = prove(copy.job(), files.sound, {.size = std::nullopt});
        CHECK(proof.holds());
        CHECK(proof.sectors == Database(copy.path()).graph().sectors().size());
        CHECK(proof.sampled == proof.positions);
    }
}

TEST_CASE("a fault under valid checksums is found by the proof and by plain moves", "[solver]") {
    struct Case {
        Sector sector;
        Outcome outcome;
        Value (*change)(Value);
    };
    Rules rules = GENERATE(variant_rules("five"), test::unlimited("five", Metric::end));
    rules.stones = {4, 4};
    unsigned seed = 0;
    for (const Case& fault : {Case{{3, 3}, Outcome::draw, to_win},
                              {{4, 3}, Outcome::win, to_draw},
                              {{4, 3}, Outcome::win, lengthened},
                              {{3, 4}, Outcome::loss, reversed},
                              {{3, 4}, Outcome::loss, lengthened},
                              {{2, 3, 2, 1}, Outcome::loss, to_draw},
                              {{2, 2, 2, 2}, Outcome::win, lengthened}}) {
        CAPTURE(to_string(rules.metric), ++seed);
        const Copy copy(test::solved(rules));
        const Mismatch planted = copy.plant(fault.sector, fault.outcome, fault.change, seed);
        const auto is_planted = [&](const Mismatch& found) {
            return found.position == planted.position && found.stored == planted.stored &&
                   found.expected == planted.expected;
        };
        const FileCheck files = check_files(copy.path());
        REQUIRE(files.bad.empty());
        CHECK(std::ranges::any_of(prove(copy.job(), files.sound, {.size = 0}).mismatches,
                                  is_planted));

        const Layout layout(rules.board);
        const SpotCheck check =
            spot_check(Database(copy.path()), {layout, fault.sector}, {.size = std::nullopt}, 1);
        CHECK(std::ranges::any_of(check.mismatches, is_planted));
    }
}

TEST_CASE("moulin verify prints the position of a wrong value or distance", "[solver]") {
    const auto change = GENERATE(&to_draw, &lengthened);
    const Rules rules = variant_rules("five");
    const Copy copy(test::solved(rules));
    const Mismatch planted = copy.plant({4, 3}, Outcome::win, change, 1);
    const std::string position = to_string(rules.board, planted.position);

    const Run full = run_verify(copy.path(), "");
    CHECK(full.status == 1);
    CHECK_THAT(full.output, ContainsSubstring("4-3-0-0.mdb: the proof fails at " + position));
    CHECK_THAT(full.output, ContainsSubstring("but its moves give win in " +
                                              std::to_string(planted.expected.distance)));
    CHECK_THAT(full.output, !ContainsSubstring("The start position"));
    CHECK_THAT(run_verify(copy.path(), "--json").output,
               ContainsSubstring(R"({"position":")" + position + R"(","stored":{"value":)"));

    // Without the proof, only the published list can tell.
    const Run quick = run_verify(copy.path(), "--quick");
    CHECK(quick.status == 1);
    CHECK_THAT(quick.output, ContainsSubstring("and the published one is"));
}

}  // namespace
}  // namespace moulin
