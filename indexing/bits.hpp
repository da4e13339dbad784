#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "game/point_set.hpp"

namespace moulin {

[[nodiscard]] constexpr int count_bits(std::uint32_t bits) {
    return PointSet(bits).size();
}

template <class Word, class Visit>
constexpr void for_each_bit(Word bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// Counts for each bit of a word apart, up to a limit.
class BitCounter {
public:
    /// Only the bits of `counted` are counted. The limit is `max_stones` at most.
    BitCounter(std::uint64_t counted, int limit) : limit_(limit) { at_least_[0] = counted; }

    void add(std::uint64_t bits) {
        if (highest_ < limit_) at_least_[++highest_] = 0;
        for (int n = highest_; n > 0; --n) at_least_[n] |= at_least_[n - 1] & bits;
    }
    [[nodiscard]] std::uint64_t at_least(int n) const { return n <= highest_ ? at_least_[n] : 0; }

private:
    int limit_;
    int highest_ = 0;  // The words after this one are not set yet.
    std::array<std::uint64_t, max_stones + 1> at_least_;
};

/// Maps a set of up to `width` bits to the union of a value for each bit, in at most three lookups.
template <class Result, int width = max_points>
class BitMap {
public:
    BitMap() = default;

    /// `of_bit(i)` is the value on bit i, for i below `bits`.
    template <class OfBit>
    BitMap(int bits, OfBit of_bit) {
        for (int bit = 0; bit < parts * part_bits; ++bit) {
            const Result value = bit < bits ? static_cast<Result>(of_bit(bit)) : Result{};
            auto& table = tables_[bit / part_bits];
            const int low = 1 << bit % part_bits;
            for (int rest = 0; rest < low; ++rest) table[low + rest] = table[rest] | value;
        }
    }

    [[nodiscard]] Result operator()(std::uint32_t set) const {
        Result result{};
        for (int part = 0; part < parts; ++part) {
            result |= tables_[part][(set >> part_bits * part) % (1U << part_bits)];
        }
        return result;
    }
    friend bool operator==(const BitMap&, const BitMap&) = default;

private:
    static constexpr int parts = width <= 8 ? 1 : 3;
    static constexpr int part_bits = (width + parts - 1) / parts;

    std::array<std::array<Result, 1U << part_bits>, parts> tables_{};
};

/// Renumbers key points so that some are skipped, and back: `pext` and `pdep` on any processor.
/// Step k moves some bits by 2^k places, as in "Hacker's Delight", section 7-4.
class BitSkipper {
public:
    explicit BitSkipper(std::uint32_t skipped) : kept_(~skipped) {
        std::uint32_t gaps = skipped << 1;
        for (int step = 0; step < steps; ++step) {
            std::uint32_t odd = gaps;  // The bits that lie above an odd number of gaps.
            for (int shift = 1; shift < 32; shift *= 2) odd ^= odd << shift;
            moving_[step] = odd & squeeze(kept_);  // So far, only the earlier steps move any.
            gaps &= ~odd;
        }
    }

    /// Drops the skipped bits. Order is kept.
    [[nodiscard]] std::uint32_t squeeze(std::uint32_t bits) const {
        bits &= kept_;
#pragma GCC unroll 8
        for (int step = 0; step < steps; ++step) {
            bits = (bits & ~moving_[step]) | (bits & moving_[step]) >> (1 << step);
        }
        return bits;
    }
    [[nodiscard]] std::uint32_t spread(std::uint32_t bits) const {
#pragma GCC unroll 8
        for (int step = steps - 1; step >= 0; --step) {
            bits = (bits & ~moving_[step]) | (bits << (1 << step) & moving_[step]);
        }
        return bits & kept_;
    }

private:
    static constexpr int steps = std::bit_width(unsigned{max_key_points - 1});

    std::uint32_t kept_;
    std::array<std::uint32_t, steps> moving_{};
};

}  // namespace moulin
