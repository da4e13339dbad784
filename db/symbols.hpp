#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "db/file.hpp"

namespace moulin {

/// A value's place in its sector's list of values, from worst to best.
using Symbol = std::uint16_t;

/// How many bits each symbol of a sector takes: 2, 4, 8 or 16.
[[nodiscard]] constexpr int symbol_bits(std::size_t values) {
    int bits = 2;
    while (values > std::size_t{1} << bits) bits *= 2;
    return bits;
}

[[nodiscard]] constexpr std::uint64_t packed_size(std::uint64_t symbols, int bits) {
    return (symbols * bits + 7) / 8;
}

/// Symbols are packed from the lowest bit of the first byte upwards.
[[nodiscard]] inline Symbol symbol_at(ByteView packed, int bits, std::size_t place) {
    if (bits == 16) return static_cast<Symbol>(packed[2 * place] | packed[2 * place + 1] << 8);
    return static_cast<Symbol>(packed[place * bits / 8] >> place * bits % 8 & ((1 << bits) - 1));
}

inline constexpr std::size_t digest_piece = 4096;

/// A sector's digest is the sum of this over its packed symbols, taken in any runs that begin at a
/// multiple of `digest_piece` bytes. So it does not depend on the blocks, or on zstd.
[[nodiscard]] std::uint64_t digest_of(ByteView packed, std::uint64_t first_byte);

}  // namespace moulin
