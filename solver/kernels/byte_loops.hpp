#pragma once

// The loops over a table's bytes. They are plain, and the compiler widens them for the
// instructions of each kernel's file; `static` keeps those copies apart (see combine.hpp).

#include <cstddef>
#include <cstdint>

#include "solver/kernels/kernel.hpp"

namespace moulin::kernels {

/// The weight of a move that wins. Sums stop at this number, so one such move decides the sum.
inline constexpr std::uint8_t winning_move = 255;

static inline void weigh_settled(std::uint8_t* states, std::size_t count, std::uint8_t lost,
                                 std::uint8_t won) {
    for (std::size_t i = 0; i < count; ++i) {
        states[i] = states[i] == lost ? winning_move : states[i] == won ? 1 : 0;
    }
}

static inline void apply_sums(PassCodes codes, const std::uint8_t* sums, std::size_t count,
                              std::uint8_t* states) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t state = states[i];
        const std::uint8_t lowered = state - sums[i];
        const std::uint8_t unless_won = lowered == codes.zero ? codes.lost : lowered;
        const std::uint8_t if_open = sums[i] == winning_move ? codes.won : unless_won;
        const bool open = static_cast<std::uint8_t>(state - codes.zero - 1) < codes.tallies;
        states[i] = open ? if_open : state;
    }
}

/// Counts in bytes: std::count is vectorised with counters eight times as wide.
static inline std::uint32_t count_equal(const std::uint8_t* cells, std::size_t count,
                                        std::uint8_t wanted) {
    std::uint32_t total = 0;
    while (count >= vector_bytes) {
        std::uint8_t found[vector_bytes] = {};  // NOLINT(*-avoid-c-arrays)
        for (int round = 0; round < 255 && count >= vector_bytes; ++round) {
            for (std::size_t i = 0; i < vector_bytes; ++i) found[i] += cells[i] == wanted ? 1 : 0;
            cells += vector_bytes;
            count -= vector_bytes;
        }
        for (const std::uint8_t some : found) total += some;
    }
    for (std::size_t i = 0; i < count; ++i) total += cells[i] == wanted ? 1 : 0;
    return total;
}

static inline void pack_codes(CommonCells common, const std::uint8_t* cells, std::size_t count,
                              std::uint8_t* __restrict codes) {
    constexpr std::size_t chunk = 1024;
    std::uint8_t spread[chunk + 4];  // NOLINT(*-avoid-c-arrays)
    for (std::size_t first = 0; first < count; first += chunk) {
        const std::size_t size = count - first < chunk ? count - first : chunk;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint8_t cell = cells[first + i];
            const std::uint8_t later = cell == common.third ? 2 : 3;
            const std::uint8_t unless_first = cell == common.second ? 1 : later;
            spread[i] = cell == common.first ? 0 : unless_first;
        }
        __builtin_memset(spread + size, 0, 4);
        for (std::size_t i = 0; i < (size + 3) / 4; ++i) {
            std::uint32_t four = 0;
            __builtin_memcpy(&four, spread + 4 * i, 4);
            four |= four >> 6;
            codes[first / 4 + i] = static_cast<std::uint8_t>(four | four >> 12);
        }
    }
}

static inline void unpack_codes(CommonCells common, std::uint8_t other, const std::uint8_t* codes,
                                std::size_t count, std::uint8_t* __restrict cells) {
    constexpr std::size_t chunk = 1024;
    std::uint8_t spread[chunk];  // NOLINT(*-avoid-c-arrays)
    for (std::size_t first = 0; first < count; first += chunk) {
        const std::size_t size = count - first < chunk ? count - first : chunk;
        for (std::size_t i = 0; i < (size + 3) / 4; ++i) {
            std::uint32_t four = codes[first / 4 + i];
            four |= four << 12;
            four = (four | four << 6) & 0x03030303;
            __builtin_memcpy(spread + 4 * i, &four, 4);
        }
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint8_t code = spread[i];
            const std::uint8_t later = code == 2 ? common.third : other;
            const std::uint8_t unless_first = code == 1 ? common.second : later;
            cells[first + i] = code == 0 ? common.first : unless_first;
        }
    }
}

}  // namespace moulin::kernels

// A byte with two outcomes of one board, for the side that has just placed: that with no capture in
// the two highest bits, and that after the best capture in the next two.
//
// A cell of distance 1 has 00 there for a loss, 10 for a draw and 11 for a win, so the best of
// several is their union. A loss has the lowest bit set, which tells it from no move at all.
namespace moulin::two_outcomes {

inline constexpr std::uint8_t loss = 0x01;
inline constexpr std::uint8_t draw = 0x80;
inline constexpr std::uint8_t win = 0xFE;
inline constexpr std::uint8_t quiet_bits = 0xC1;
inline constexpr std::uint8_t capture_bits = 0x31;
/// The bits of a win with no capture, and of one with or without.
inline constexpr std::uint8_t quiet_win = 0xC0;
inline constexpr std::uint8_t both_wins = 0xF0;

/// A mill that finds no victim makes a quiet move.
static inline void join(const std::uint8_t* captures, std::size_t count,
                        std::uint8_t* __restrict cells) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t after_mill = captures[i] == 0 ? cells[i] : captures[i];
        cells[i] = (cells[i] & quiet_bits) | (after_mill >> 2 & capture_bits) | loss;
    }
}

static inline void best(const std::uint8_t* unions, std::size_t count,
                        std::uint8_t* __restrict cells) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto either = static_cast<std::uint8_t>(unions[i] | unions[i] << 2);
        const std::uint8_t unless_won = either >= 0x80 ? draw : unions[i] & loss;
        cells[i] = either >= 0xC0 ? win : unless_won;
    }
}

}  // namespace moulin::two_outcomes
