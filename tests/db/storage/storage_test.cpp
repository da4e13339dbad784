#include "db/storage/storage.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "analysis/data/sampling.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "analysis/rater.hpp"
#include "analysis/rating.hpp"
#include "db/blocks.hpp"
#include "db/database.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_head.hpp"
#include "game/notation.hpp"
#include "game/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin {
namespace {

std::set<std::uint64_t> blocks_needed(const Database& database, const Position& position) {
    std::set<std::uint64_t> all;
    Blocks(database).visit({&position, 1}, [&](auto blocks) {
        all.insert(blocks.begin(), blocks.end());
        return true;
    });
    return all;
}

/// A folder's files in memory, with a log of how they are read.
class MemoryStorage final : public Storage {
public:
    using Place = std::pair<std::string, std::uint64_t>;

    explicit MemoryStorage(const std::filesystem::path& folder) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            std::ifstream in(entry.path(), std::ios::binary);
            files[entry.path().filename()] = Bytes(std::istreambuf_iterator<char>(in), {});
        }
    }

    [[nodiscard]] const std::filesystem::path& location() const override { return location_; }
    [[nodiscard]] bool contains(const std::string& file) const override {
        return files.contains(file);
    }
    [[nodiscard]] std::unique_ptr<ReadableFile> open(const std::string& file) const override {
        return std::make_unique<Opened>(*this, file);
    }
    [[nodiscard]] bool wants_hints() const override { return true; }
    void prefetch(std::span<const ByteRange> ranges) const override {
        if (ranges.front().offset == 0) return;  // Heads.
        ++hints;
        for (const ByteRange& range : ranges) announced.emplace(range.file, range.offset);
    }

    std::map<std::string, Bytes> files;
    mutable int hints = 0;
    mutable std::set<Place> announced;
    mutable std::set<Place> blocks_read;

private:
    struct Opened final : ReadableFile {
        Opened(const MemoryStorage& from, const std::string& file) : storage(from), name(file) {}
        [[nodiscard]] const std::filesystem::path& path() const override { return name; }
        [[nodiscard]] std::uint64_t size() const override { return storage.files.at(name).size(); }
        void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
            std::copy_n(&storage.files.at(name).at(offset), bytes.size(), bytes.begin());
            if (offset > 0) storage.blocks_read.emplace(name, offset);
        }

        const MemoryStorage& storage;
        std::filesystem::path name;
    };

    std::filesystem::path location_ = "memory";
};

TEST_CASE("a database reads from any storage, and announces a rating's blocks at once",
          "[storage]") {
    const Database on_disk = test::solved(variant_rules("five"));
    const auto storage = std::make_shared<MemoryStorage>(on_disk.folder());
    const Database in_memory(storage);
    // White can place with or without a capture, so the moves lead to two sectors.
    Game game(on_disk.rules());
    play_moves(game, "a5 b4 c5 d2");

    const auto expected = rate_moves(on_disk, game, {.horizon = 0});
    const auto found = rate_moves(in_memory, game, {.horizon = 0});
    CHECK(std::ranges::equal(found, expected, [](const RatedMove& a, const RatedMove& b) {
        return a.move == b.move && a.evaluation.outcome == b.evaluation.outcome;
    }));
    CHECK(storage->hints == 1);
    CHECK(storage->announced.size() >= 2);
    CHECK(storage->announced == storage->blocks_read);

    static_cast<void>(rate_moves(in_memory, game, {.horizon = 0}));
    CHECK(storage->hints == 1);  // The blocks are in the cache now.
}

TEST_CASE("a budget bounds the blocks that traps and lines read, and changes no value",
          "[storage]") {
    const Database on_disk = test::solved(variant_rules("five"));
    const auto storage = std::make_shared<MemoryStorage>(on_disk.folder());
    const std::uint64_t blocks = GENERATE(0, 2, 5, 100'000);
    Game game(on_disk.rules());
    play_moves(game, GENERATE("a5 b4 c5 d2", "a5 b4 c5 e5 d2 c4 d4"));
    const bool ample = blocks == 100'000;
    CAPTURE(blocks, game.moves().size());

    const Database database(storage);
    static_cast<void>(rate_moves(database, game, {.horizon = 0}));
    const std::size_t for_values = storage->blocks_read.size();
    const RatingOptions limited{.traps = true, .horizon = 0, .blocks = blocks};
    Rater rater(database, limited);

    SECTION("traps") {
        const auto found = rater.rate(game);
        const auto unlimited = rate_moves(on_disk, game, {.traps = true, .horizon = 0});
        CHECK(std::ranges::equal(found, unlimited, {}, &RatedMove::evaluation,
                                 &RatedMove::evaluation));
        CHECK((rater.cut_at().has_value() || found == unlimited));
        // The cache is warm now, which must not matter.
        CHECK(rate_moves(database, game, limited) == found);
    }
    SECTION("the line") {
        const std::vector<Move> found = rater.line(game, std::nullopt, {});
        std::vector<Move> unlimited = best_line(on_disk, game, {.horizon = 0});
        CHECK((rater.cut_at().has_value() || found == unlimited));
        if (blocks == 0) CHECK(rater.cut_at() == 0);
        unlimited.resize(std::clamp<std::size_t>(found.size(), 1, unlimited.size()));
        CHECK(found == unlimited);
    }
    CHECK(storage->blocks_read.size() - for_values <= blocks);
    if (ample) CHECK(!rater.cut_at());
}

/// Five Men's Morris with three plies of placing running left out.
const std::filesystem::path& chained_five() {
    static const test::TemporaryFolder folder;
    if (std::filesystem::is_empty(folder.path())) {
        test::copy_smallest(test::solved(variant_rules("five")), folder.path(), 3);
    }
    return folder.path();
}

TEST_CASE("a search announces each block before it reads it, many at a time", "[storage]") {
    const Database whole = test::solved(variant_rules("five"));
    const std::size_t cache = GENERATE(0, Database::default_cache_bytes);
    Random random(1);
    std::size_t blocks = 0;
    std::size_t rounds = 0;
    for (const Sector sector : whole.graph().sectors()) {
        const auto storage = std::make_shared<MemoryStorage>(chained_five());
        const Database database(storage, cache);
        if (database.search_depth(sector) < 3) continue;
        const Position position = random_position(whole.rules().board, sector, random);
        CAPTURE(cache, to_string(sector));

        CHECK(database.lookup(position) == whole.lookup(position));
        CHECK(std::ranges::includes(storage->announced, storage->blocks_read));
        CHECK(blocks_needed(database, position).size() == storage->announced.size());
        CHECK(rate_moves(database, position) == rate_moves(whole, position));
        CHECK(std::ranges::includes(storage->announced, storage->blocks_read));
        blocks += storage->announced.size();
        rounds += storage->hints;
    }
    CHECK(blocks > 0);
    if (cache > 0) CHECK(blocks > 2 * rounds);
}

TEST_CASE("a budget bounds the blocks that searches read for traps and lines", "[storage]") {
    const Database whole = test::solved(variant_rules("five"));
    const std::uint64_t blocks = GENERATE(0, 5, 30, 100'000);
    Game game(whole.rules());
    play_moves(game, GENERATE("a5 b4 c5 d2", "a5 b4 c5 e5 d2 c4", "a5 b4 c5 e5 d2 c4 d4"));
    CAPTURE(blocks, game.moves().size());

    const auto storage = std::make_shared<MemoryStorage>(chained_five());
    const Database database(storage);
    static_cast<void>(rate_moves(database, game, {.horizon = 0}));
    const std::size_t for_values = storage->announced.size();
    const RatingOptions limited{.traps = true, .horizon = 0, .blocks = blocks};
    Rater rater(database, limited);

    SECTION("traps") {
        const auto found = rater.rate(game);
        CHECK((rater.cut_at().has_value() ||
               found == rate_moves(whole, game, {.traps = true, .horizon = 0})));
        // Neither what is known by now nor the kind of storage may matter.
        for (const Database& other : {database, Database(chained_five())}) {
            CHECK(rate_moves(other, game, limited) == found);
        }
    }
    SECTION("the line") {
        const std::vector<Move> found = rater.line(game, std::nullopt, {});
        std::vector<Move> unlimited = best_line(whole, game, {.horizon = 0});
        if (rater.cut_at().has_value()) unlimited.resize(found.size());
        CHECK(found == unlimited);
    }
    SECTION("forced gains") {
        const auto found = rate_moves(database, game, {.blocks = blocks});
        CHECK(found == rate_moves(Database(chained_five()), game, {.blocks = blocks}));
    }
    CHECK(storage->announced.size() - for_values <= blocks);
    CHECK(std::ranges::includes(storage->announced, storage->blocks_read));
    if (blocks == 100'000) CHECK(!rater.cut_at().has_value());
}

TEST_CASE("a circle of derived sectors is damage, unless one of its heads is out of date",
          "[storage]") {
    const Database whole = test::solved(variant_rules("five"));
    const auto storage = std::make_shared<MemoryStorage>(whole.folder());
    const auto sound = storage->files;
    const Layout layout(whole.rules().board);
    const Sector first{5, 4, 0, 0};
    for (const Sector sector : {first, mirror(first)}) {
        SectorHead head = read_head(*storage->open(sector_file(sector)), fingerprint(whole.rules()),
                                    {layout, sector});
        head.derived = true;
        storage->files.at(sector_file(sector)) = serialise(head);
    }
    const std::vector<ValueCount> counts = whole.summary(first).counts;
    const Position drawn = std::ranges::find(counts, Value{}, &ValueCount::value)->example;

    const Database database(storage);
    CHECK_THROWS_WITH(database.lookup(drawn), ContainsSubstring("too many sectors"));
    CHECK_NOTHROW(blocks_needed(database, drawn));
    storage->files.at(sector_file(mirror(first))) = sound.at(sector_file(mirror(first)));
    CHECK(database.lookup(drawn) == Value{});
}

TEST_CASE("a puzzle that is sought block by block has one winning move", "[storage]") {
    const Database database = test::solved(variant_rules("five"));
    const int plies = GENERATE(3, 7);
    const std::vector<Puzzle> puzzles = find_puzzles(database, {plies, 3, 1, {}, 1000, 200});
    REQUIRE(puzzles.size() == 3);
    for (const Puzzle& puzzle : puzzles) {
        const auto moves = rate_moves(database, puzzle.position);
        CHECK(moves.at(0).evaluation == Evaluation{Outcome::win, plies, {}});
        CHECK(moves.at(1).evaluation.outcome != Outcome::win);
    }
    CHECK(find_puzzles(database, {plies, 3, 1, {}, 1000, 0}).empty());
}

TEST_CASE("a storage's absent and wrong bytes are the faults that a folder's are", "[storage]") {
    const Database on_disk = test::solved(variant_rules("three"));
    const auto storage = std::make_shared<MemoryStorage>(on_disk.folder());
    const Position start = start_position(on_disk.rules());

    storage->files.at("0-0-3-3.mdb").back() ^= 1;
    CHECK_THROWS_WITH(Database(storage).lookup(start), ContainsSubstring("fails its checksum"));
    storage->files.erase("0-0-3-3.mdb");
    CHECK_THROWS_WITH(Database(storage).lookup(start), ContainsSubstring("not solved yet"));
    storage->files.erase("manifest.json");
    CHECK_THROWS_WITH(Database(storage), "memory: no database here");
}

}  // namespace
}  // namespace moulin
