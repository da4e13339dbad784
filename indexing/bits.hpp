#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "game/point_set.hpp"

namespace moulin {

[[nodiscard]] constexpr int count_bits(std::uint32_t bits) {
    return PointSet(bits).size();
}

template <class Word, class Visit>
constexpr void for_each_bit(Word bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Maps a set of bits to the union of a value for each bit, with one lookup table for each byte.
template <class Result, int bytes>
class BitMap {
public:
    BitMap() = default;

    /// `of_bit(i)` is the value on bit i, for i below `bits`.
    template <class OfBit>
    BitMap(int bits, OfBit of_bit) {
        for (int bit = 0; bit < bytes * 8; ++bit) {
            const Result value = bit < bits ? static_cast<Result>(of_bit(bit)) : Result{};
            auto& table = tables_[bit / 8];
            const int low = 1 << bit % 8;
            for (int rest = 0; rest < low; ++rest) table[low + rest] = table[rest] | value;
        }
    }

    [[nodiscard]] Result operator()(std::uint32_t set) const {
        Result result{};
        for (int byte = 0; byte < bytes; ++byte) result |= tables_[byte][set >> 8 * byte & 0xFF];
        return result;
    }

private:
    std::array<std::array<Result, 256>, bytes> tables_{};
};

/// Renumbers 16 bits so that some are skipped, and back: `pext` and `pdep` on any processor.
class BitSkipper {
public:
    /// Shared by all skippers.
    class Tables {
    public:
        Tables() : squeezed_(256), spread_(256) {
            for (unsigned skipped = 0; skipped < 256; ++skipped) {
                const unsigned kept = ~skipped & 0xFF;
                unsigned bits = 0;
                for (unsigned n = 0; n < 1U << count_bits(kept); ++n, bits = (bits - kept) & kept) {
                    squeezed_[skipped][bits] = static_cast<std::uint8_t>(n);
                    spread_[skipped][n] = static_cast<std::uint8_t>(bits);
                }
            }
        }

    private:
        friend BitSkipper;
        std::vector<std::array<std::uint8_t, 256>> squeezed_;
        std::vector<std::array<std::uint8_t, 256>> spread_;
    };

    BitSkipper(const Tables& tables, std::uint16_t skipped)
        : squeeze_{tables.squeezed_[skipped & 0xFF].data(), tables.squeezed_[skipped >> 8].data()},
          spread_{tables.spread_[skipped & 0xFF].data(), tables.spread_[skipped >> 8].data()},
          low_bits_(8 - count_bits(skipped & 0xFFU)) {}

    /// `bits` must have none of the skipped ones. Order is kept.
    [[nodiscard]] unsigned squeeze(std::uint16_t bits) const {
        return squeeze_[0][bits & 0xFF] | squeeze_[1][bits >> 8] << low_bits_;
    }
    [[nodiscard]] std::uint16_t spread(unsigned squeezed) const {
        return static_cast<std::uint16_t>(spread_[0][squeezed & ((1U << low_bits_) - 1)] |
                                          spread_[1][squeezed >> low_bits_] << 8);
    }

private:
    std::array<const std::uint8_t*, 2> squeeze_;
    std::array<const std::uint8_t*, 2> spread_;
    int low_bits_;
};

}  // namespace moulin
