#pragma once

#include <moulin/moulin.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "game/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin::test {

namespace fs = std::filesystem;
using DatabaseHandle = std::unique_ptr<moulin_database, decltype(&moulin_close)>;
using GameHandle = std::unique_ptr<moulin_game, decltype(&moulin_game_free)>;

inline constexpr moulin_ban no_ban{MOULIN_NONE, MOULIN_NONE};

constexpr moulin_state without_bans(const moulin_position& position) {
    return {position, no_ban, no_ban, {}};
}

constexpr moulin_turn turn_of(std::int32_t from, std::int32_t to,
                              std::initializer_list<std::int32_t> victims = {}) {
    moulin_turn turn{from, to, 0, {}, 0, {}};
    for (const std::int32_t victim : victims) turn.victims[turn.victim_count++] = victim;
    return turn;
}

inline DatabaseHandle open_folder(const fs::path& folder) {
    moulin_database* database = nullptr;
    REQUIRE(moulin_open(folder.c_str(), 0, &database, nullptr) == MOULIN_OK);
    return {database, moulin_close};
}

inline GameHandle new_game(const DatabaseHandle& database, const moulin_state* start = nullptr) {
    moulin_game* game = nullptr;
    REQUIRE(moulin_game_from_state(database.get(), start, &game, nullptr) == MOULIN_OK);
    return {game, moulin_game_free};
}

/// The first side wins in 9 plies by b2; a corner draws, and an edge loses.
inline DatabaseHandle three_to_the_end() {
    moulin::Rules rules = moulin::variant_rules("three");
    rules.move_limit.reset();
    rules.metric = moulin::Metric::end;
    return open_folder(solved(rules).folder());
}

inline fs::path three_against_three() {
    return solved(moulin::variant_rules("nine"), 6).folder();
}

/// White has g7, g4 and g1, and Black, to move, c5, a4 and b2: b2-c4 wins in 3 plies.
inline constexpr moulin_state flying_win = without_bans(
    {1U << 6 | 1U << 9 | 1U << 18, 1U << 2 | 1U << 14 | 1U << 23, 0, 0, MOULIN_BLACK, 0});

inline std::string text_of(const DatabaseHandle& database, const moulin_turn& move) {
    std::array<char, MOULIN_TEXT_SIZE> text{};
    REQUIRE(moulin_turn_text(database.get(), &move, text.data(), text.size(), nullptr) ==
            MOULIN_OK);
    return text.data();
}

inline std::string text_of(const DatabaseHandle& database, const moulin_state& state) {
    std::array<char, MOULIN_TEXT_SIZE> text{};
    REQUIRE(moulin_state_text(database.get(), &state, text.data(), text.size(), nullptr) ==
            MOULIN_OK);
    return text.data();
}

inline moulin_state state_of(const GameHandle& game) {
    moulin_state state{};
    REQUIRE(moulin_game_state(game.get(), &state, nullptr) == MOULIN_OK);
    return state;
}

inline std::string text_of(const DatabaseHandle& database, const GameHandle& game) {
    return text_of(database, state_of(game));
}

inline moulin_pending_turn pending_of(const GameHandle& game) {
    moulin_pending_turn pending{};
    REQUIRE(moulin_game_pending_turn(game.get(), &pending, nullptr) == MOULIN_OK);
    return pending;
}

inline std::vector<moulin_rated_turn> rated(const GameHandle& game, std::uint32_t flags = 0,
                                            std::uint64_t seed = 0) {
    std::size_t count = 0;
    REQUIRE(moulin_rate_turns(game.get(), flags, seed, nullptr, 0, &count, nullptr) == MOULIN_OK);
    std::vector<moulin_rated_turn> moves(count);
    REQUIRE(moulin_rate_turns(game.get(), flags, seed, moves.data(), count, &count, nullptr) ==
            MOULIN_OK);
    return moves;
}

}  // namespace moulin::test
