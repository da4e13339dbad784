#include <moulin/moulin.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>

#include "tests/bindings/c_handles.hpp"
#include "tests/bindings/memory_source.hpp"
#include "tests/support/catch.hpp"

using namespace moulin::test;

namespace {

/// Opens the source and probes `flying_win`. If that succeeds, the value must be the right one.
moulin_error probe_through(MemorySource& memory) {
    const moulin_source source = memory.callbacks();
    const int releases = memory.releases;
    moulin_database* database = nullptr;
    moulin_value value{};
    moulin_error error{};
    if (moulin_open_source(&source, 0, &database, &error) == MOULIN_OK &&
        moulin_probe_states(database, &flying_win, 1, &value, &error) == MOULIN_OK) {
        CHECK(value.outcome == MOULIN_WIN);
        CHECK(value.distance == 3);
    }
    moulin_close(database);
    CHECK(memory.releases == releases + 1);
    return error;
}

}  // namespace

TEST_CASE("a source may hand over any number of bytes at a time") {
    MemorySource memory(three_against_three());
    const std::size_t most = GENERATE(1, 7, 1 << 30);
    memory.read = [most, read = memory.read](auto& file, auto offset, char* bytes, auto count) {
        return read(file, offset, bytes, std::min(count, most));
    };
    CHECK(probe_through(memory).status == MOULIN_OK);
}

TEST_CASE("a source is released when its last game is gone") {
    MemorySource memory(three_against_three());
    GameHandle game = new_game(memory.open(), &flying_win);
    CHECK(rated(game).front().value.distance == 3);
    CHECK(memory.releases == 0);
    game.reset();
    CHECK(memory.releases == 1);
}

TEST_CASE("a source that is refused is released all the same") {
    MemorySource memory(moulin::variant_rules("three"));
    moulin_source source = memory.callbacks();
    moulin_database* database = nullptr;
    CHECK(moulin_open_source(nullptr, 0, &database, nullptr) == MOULIN_BAD_INPUT);
    CHECK(moulin_open_source(&source, 0, nullptr, nullptr) == MOULIN_BAD_INPUT);
    source.read = nullptr;
    CHECK(moulin_open_source(&source, 0, &database, nullptr) == MOULIN_BAD_INPUT);
    source = memory.callbacks();
    source.size = nullptr;
    CHECK(moulin_open_source(&source, 0, &database, nullptr) == MOULIN_BAD_INPUT);
    CHECK(memory.releases == 3);

    source = memory.callbacks();
    source.name = nullptr;
    source.release = nullptr;
    CHECK(moulin_open_source(&source, 0, &database, nullptr) == MOULIN_OK);
    moulin_close(database);
}

TEST_CASE("a source's absent files are those of a folder") {
    MemorySource memory(three_against_three());
    memory.files.erase("3-3-0-0.mdb");
    CHECK(probe_through(memory).status == MOULIN_NOT_SOLVED);
    memory.files.clear();
    CHECK(probe_through(memory).status == MOULIN_NO_DATABASE);
}

TEST_CASE("a callback that fails or lies gives an error that names the file") {
    MemorySource memory(three_against_three());
    const std::string bad = GENERATE("manifest.json", "3-3-0-0.mdb");
    const auto [callback, result, status] = GENERATE(table<std::string, std::int64_t, int>({
        {"size", MOULIN_SOURCE_FAILED, MOULIN_IO},
        {"size", INT64_MIN, MOULIN_IO},
        {"size", 0, MOULIN_DAMAGED},
        {"size", 100, MOULIN_DAMAGED},
        {"size", 1 << 19, MOULIN_DAMAGED},
        {"size", INT64_MAX, MOULIN_DAMAGED},
        {"read", MOULIN_SOURCE_FAILED, MOULIN_IO},
        {"read", MOULIN_SOURCE_ABSENT, MOULIN_IO},
        {"read", INT64_MAX, MOULIN_IO},
        {"read", 0, MOULIN_DAMAGED},
        {"read", 1, MOULIN_DAMAGED},  // It claims a byte, and writes none.
    }));
    CAPTURE(bad, callback, result);
    if (callback == "size") {
        memory.size = [&, lie = result, size = memory.size](auto& file) {
            return file == bad ? lie : size(file);
        };
    } else {
        memory.read = [&, lie = result, read = memory.read](auto& file, auto... rest) {
            return file == bad ? lie : read(file, rest...);
        };
    }
    const moulin_error error = probe_through(memory);
    CHECK(error.status == status);
    CHECK_THAT(error.message, ContainsSubstring("assets/" + bad));
}

TEST_CASE("wrong bytes from a source never give a wrong value") {
    MemorySource memory(three_against_three());
    std::mt19937 random(1);
    memory.read = [&, read = memory.read](auto& file, auto offset, char* bytes, std::size_t count) {
        const bool lies = file != "manifest.json" && random() % 3 == 0;
        const bool shifts = lies && random() % 2 == 0;
        const std::int64_t copied = read(file, offset + (shifts ? 1 : 0), bytes, count);
        if (lies && !shifts) bytes[random() % count] ^= 4;
        return copied;
    };
    std::map<int, int> statuses;
    for (int round = 0; round < 40; ++round) ++statuses[probe_through(memory).status];
    CHECK(statuses[MOULIN_OK] > 0);
    CHECK(statuses[MOULIN_DAMAGED] > 0);
    CHECK(statuses.size() == 2);
}

TEST_CASE("a read that fails once does not spoil the handle") {
    MemorySource memory(three_against_three());
    const DatabaseHandle database = memory.open();
    const auto sound = memory.read;
    const std::uint64_t first_bad = GENERATE(0, 1);  // The head is read from 0, and blocks are not.
    memory.read = [&](auto& file, std::uint64_t offset, auto... rest) -> std::int64_t {
        if (offset >= first_bad) return MOULIN_SOURCE_FAILED;
        return sound(file, offset, rest...);
    };
    moulin_value value{};
    CHECK(moulin_probe_states(database.get(), &flying_win, 1, &value, nullptr) == MOULIN_IO);
    memory.read = sound;
    CHECK(moulin_probe_states(database.get(), &flying_win, 1, &value, nullptr) == MOULIN_OK);
    CHECK(value.distance == 3);
}

TEST_CASE("a folder's name need not be UTF-8 here") {
    const TemporaryFolder parent;
    fs::copy(three_against_three(), parent.path() / "M\xFChle");
    const GameHandle game = new_game(open_folder(parent.path() / "M\xFChle"), &flying_win);
    CHECK(rated(game).front().value.distance == 3);
}
