#pragma once

// A byte with two outcomes of one board, for the side that has just placed: that with no capture in
// the two highest bits, and that after the best capture in the next two.
//
// A cell of distance 1 has 00 there for a loss, 10 for a draw and 11 for a win, so the best of
// several is their union. A loss has the lowest bit set, which tells it from no move at all.

#include <cstddef>
#include <cstdint>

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
template <class Isa>
void join(const std::uint8_t* captures, std::size_t count, std::uint8_t* __restrict cells) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t after_mill = captures[i] == 0 ? cells[i] : captures[i];
        cells[i] = (cells[i] & quiet_bits) | (after_mill >> 2 & capture_bits) | loss;
    }
}

template <class Isa>
void best(const std::uint8_t* unions, std::size_t count, std::uint8_t* __restrict cells) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto either = static_cast<std::uint8_t>(unions[i] | unions[i] << 2);
        const std::uint8_t unless_won = either >= 0x80 ? draw : unions[i] & loss;
        cells[i] = either >= 0xC0 ? win : unless_won;
    }
}

}  // namespace moulin::two_outcomes
