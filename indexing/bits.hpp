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

private:
    static constexpr int parts = width <= 8 ? 1 : 3;
    static constexpr int part_bits = (width + parts - 1) / parts;

    std::array<std::array<Result, 1U << part_bits>, parts> tables_{};
};

/// Renumbers key points so that some are skipped, and back: `pext` and `pdep` on any processor.
class BitSkipper {
public:
    explicit BitSkipper(std::uint32_t skipped) {
        int kept = 0;
        for (int part = 0; part < parts; ++part) {
            skipped_[part] = static_cast<std::uint8_t>((skipped >> part_bits * part) % patterns);
            kept_before_[part] = static_cast<std::uint8_t>(kept);
            kept += part_bits - count_bits(skipped_[part]);
        }
    }

    /// `bits` must have none of the skipped ones. Order is kept.
    [[nodiscard]] std::uint32_t squeeze(std::uint32_t bits) const {
        std::uint32_t squeezed = 0;
        for (int part = 0; part < parts; ++part) {
            squeezed |= tables.squeezed[skipped_[part]][(bits >> part_bits * part) % patterns]
                        << kept_before_[part];
        }
        return squeezed;
    }
    [[nodiscard]] std::uint32_t spread(std::uint32_t squeezed) const {
        std::uint32_t bits = 0;
        for (int part = 0; part < parts; ++part) {
            bits |= tables.spread[skipped_[part]][(squeezed >> kept_before_[part]) % patterns]
                    << part_bits * part;
        }
        return bits;
    }

private:
    // Parts this short keep both tables in the first cache.
    static constexpr int parts = 3;
    static constexpr int part_bits = (max_key_points + parts - 1) / parts;
    static constexpr unsigned patterns = 1U << part_bits;

    /// By the skipped bits of a part. `spread` ignores the bits that belong to later parts.
    struct Tables {
        std::array<std::array<std::uint8_t, patterns>, patterns> squeezed;
        std::array<std::array<std::uint8_t, patterns>, patterns> spread;
    };
    static constexpr Tables tables = [] {
        Tables made{};
        for (unsigned skipped = 0; skipped < patterns; ++skipped) {
            const unsigned kept = ~skipped % patterns;
            for (unsigned n = 0, bits = 0; n < patterns; ++n, bits = (bits - kept) & kept) {
                made.spread[skipped][n] = static_cast<std::uint8_t>(bits);
                made.squeezed[skipped][bits] =
                    static_cast<std::uint8_t>(n % (1U << count_bits(kept)));
            }
        }
        return made;
    }();

    std::array<std::uint8_t, parts> skipped_{};
    std::array<std::uint8_t, parts> kept_before_{};
};

}  // namespace moulin
