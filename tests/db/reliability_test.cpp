#include <fstream>
#include <future>
#include <random>

#include "db/database.hpp"
#include "db/format/sector_head.hpp"
#include "game/variants.hpp"
#include "indexing/sector_index.hpp"
#include "solver/verify/checksums.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin {
namespace {

namespace fs = std::filesystem;

/// Written by releases, in every version of the format. These files never change.
fs::path golden(const std::string& name) {
    return fs::path(MOULIN_GOLDEN) / name;
}

void write(const fs::path& path, const std::string& bytes) {
    fs::remove(path);  // Cutting it to nothing instead makes ext4 sync it.
    std::ofstream(path, std::ios::binary) << bytes;
}

/// Positions from all over a sector, with their values.
struct Probes {
    Probes(const Database& database, Sector sector, std::uint64_t count) {
        const Layout layout(database.rules().board);
        const SectorIndex index(layout, sector);
        for (std::uint64_t at = 0; at < index.size(); at += 1 + index.size() / count) {
            positions.push_back(index.position(at));
        }
        values = database.lookup(positions);
    }

    std::vector<Position> positions;
    std::vector<Value> values;
};

TEST_CASE("the committed databases open, and agree with the oracle", "[db]") {
    int databases = 0;
    for (const auto& entry : fs::directory_iterator(golden(""))) {
        CAPTURE(entry.path());
        const auto stones = entry.path().filename() == "nine" ? std::optional(6) : std::nullopt;
        const test::Agreement found = test::compare_with_oracle(Database(entry.path()), stones);
        CHECK(found.boards > 100'000);
        CAPTURE(found.faults);
        CHECK(found.faults.empty());
        ++databases;
    }
    CHECK(databases >= 5);
}

/// Spoils the files of a copy of a database, one at a time.
class Vandal {
public:
    explicit Vandal(const Database& original) : files_(test::contents_of(original.folder())) {
        fs::copy(original.folder(), folder_.path());
        Rules other = original.rules();
        other.mill_capture = MillCapture::always;
        foreign_ = test::contents_of(test::solved(other).folder());
        for (const Sector sector : original.graph().sectors()) {
            probes_.emplace(sector_path({}, sector), Probes(original, sector, 24));
        }
        start_ = sector_path({}, sector_of(start_position(other)));
    }

    /// Returns whether a lookup has failed.
    bool check_case(unsigned seed) {
        std::mt19937 random(seed);
        const std::string name = random() % 4 == 0 ? "manifest.json" : any_sector(random);
        const auto spoilt = spoil(name, random);
        const fs::path path = folder_.path() / name;
        fs::remove(path);
        if (spoilt) write(path, *spoilt);
        CAPTURE(seed, name);

        const bool refused =
            is_refused(probes_.at(probes_.contains(name) ? name : any_sector(random)));
        // Without the last sector, the database is merely unfinished.
        if (probes_.contains(name) && spoilt != files_.at(name) && (spoilt || name != start_)) {
            const std::vector<DatabaseError> bad = check_files(folder_.path()).bad;
            REQUIRE(bad.size() == 1);
            REQUIRE_THAT(bad.front().what(), ContainsSubstring(path.string()));
        }
        write(path, files_.at(name));
        return refused;
    }

private:
    std::string any_sector(std::mt19937& random) const {
        return std::next(probes_.begin(), random() % probes_.size())->first;
    }

    std::optional<std::string> spoil(const std::string& name, std::mt19937& random) const {
        std::string bytes = files_.at(name);
        // The head's fields are few bytes of a file, and get their share this way.
        const std::size_t reach = random() % 3 == 0 ? SectorHead::fixed_size : bytes.size();
        const std::size_t at = random() % reach;
        const std::size_t run = std::min<std::size_t>(1 + random() % 512, bytes.size() - at);
        switch (random() % 16) {
            case 0: return std::nullopt;
            case 1: return "";
            case 2: return files_.at(any_sector(random));
            case 3: return foreign_.at(name);
            case 4: return bytes + bytes.substr(at, run);
            case 5: return bytes.erase(at, run);
            case 6: return bytes.replace(at, run, run, '\0');
            case 7: return bytes.replace(at, run, run, '\xFF');
            case 8:
                ++bytes[probes_.contains(name) ? 8 : bytes.find(',', bytes.find("version")) - 1];
                return bytes;
            case 9:
            case 10: return bytes.substr(0, at);
            default: bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8); return bytes;
        }
    }

    [[nodiscard]] bool is_refused(const Probes& probes) const {
        try {
            const std::vector<Value> values = Database(folder_.path()).lookup(probes.positions);
            REQUIRE((values == probes.values));
            return false;
        } catch (const DatabaseError& error) {
            REQUIRE_THAT(error.what(), ContainsSubstring(folder_.path().string()));
            return true;
        }
    }

    test::TemporaryFolder folder_;
    test::Contents files_;
    test::Contents foreign_;
    std::map<std::string, Probes> probes_;
    std::string start_;
};

void check_damage(unsigned first_seed, unsigned cases) {
    for (const char* name : {"small"}) {
        CAPTURE(name);
        Vandal vandal(Database(golden(name)));
        unsigned refused = 0;
        for (unsigned i = 0; i < cases; ++i) refused += vandal.check_case(first_seed + i) ? 1 : 0;
        CHECK(refused > cases * 3 / 4);
    }
}

TEST_CASE("a damaged database gives the right value or a named error", "[db]") {
    check_damage(0, 200);
}

TEST_CASE("that holds in over 10,000 cases", "[db][.slow]") {
    check_damage(1000, 10'500);
}

Fault fault_of_lookup(const Database& database, const std::vector<Position>& positions) {
    try {
        static_cast<void>(database.lookup(positions));
    } catch (const DatabaseError& error) {
        return error.fault();
    }
    return {};
}

TEST_CASE("a file that is cut short or removed under a reader is an error", "[db]") {
    const test::TemporaryFolder copy;
    fs::copy(golden("nine"), copy.path());
    const Probes probes(Database(golden("nine")), {3, 3}, 100);
    const fs::path file = sector_path(copy.path(), {3, 3});
    const Database database(copy.path());
    REQUIRE(database.lookup(probes.positions.front()) == probes.values.front());

    fs::resize_file(file, fs::file_size(file) / 2);
    CHECK(fault_of_lookup(database, probes.positions) == Fault::damaged);
    fs::remove(file);
    CHECK(fault_of_lookup(database, probes.positions) == Fault::not_solved);
    fs::copy(sector_path(golden("nine"), {3, 3}), file);
    CHECK((database.lookup(probes.positions) == probes.values));
}

TEST_CASE("a head's counts and lengths are refused before they size anything", "[db]") {
    const auto [offset, width] = GENERATE(table<int, int>({
        {15, 1},  // The size of a block.
        {24, 8},  // Positions.
        {40, 4},  // Values.
        {46, 4},  // The length of the model.
    }));
    const test::TemporaryFolder copy;
    fs::copy(golden("nine"), copy.path());
    std::string bytes = test::contents_of(copy.path()).at("3-3-0-0.mdb");
    write(copy.path() / "3-3-0-0.mdb", bytes.replace(offset, width, width, '\xFF'));
    CHECK_THROWS_WITH(Database(copy.path()).summary({3, 3}), ContainsSubstring("out of range"));
}

TEST_CASE("threads that share a reader get the same values", "[db][threads]") {
    const std::string name = GENERATE("nine", "small");
    const Database alone(golden(name));
    std::vector<Probes> probes;
    for (const Sector sector : alone.graph().sectors()) {
        if (alone.is_solved(sector)) probes.emplace_back(alone, sector, 40);
    }
    // The smaller caches make the threads evict each other's blocks.
    for (const std::size_t cache_bytes : {0, 20'000, 1 << 25}) {
        const Database shared(golden(name), cache_bytes);
        const auto count_wrong = [&](unsigned seed) {
            std::mt19937 random(seed);
            int wrong = 0;
            for (int round = 0; round < 200; ++round) {
                const Probes& some = probes[random() % probes.size()];
                const std::size_t i = random() % some.positions.size();
                wrong += shared.lookup(some.positions[i]) != some.values[i] ? 1 : 0;
                if (round % 50 == 0) wrong += shared.lookup(some.positions) != some.values ? 1 : 0;
            }
            return wrong;
        };
        std::vector<std::future<int>> threads;
        for (unsigned seed = 0; seed < 4; ++seed) {
            threads.push_back(std::async(std::launch::async, count_wrong, seed));
        }
        for (std::future<int>& thread : threads) CHECK(thread.get() == 0);
    }
}

}  // namespace
}  // namespace moulin
