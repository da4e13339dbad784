#include "db/codec/symbols.hpp"

#include <xxhash.h>

#include <algorithm>

namespace moulin {
namespace {

constexpr std::uint64_t low_nibbles = 0x0F0F0F0F0F0F0F0F;

/// Counts, byte by byte, the set bits of a word that has them in even places only.
std::uint64_t count_in_bytes(std::uint64_t bits) {
    const std::uint64_t nibbles = (bits + (bits >> 2)) & 0x3333333333333333;
    return (nibbles + (nibbles >> 4)) & low_nibbles;
}

/// The sum of a word's bytes, which may be as much as 256.
std::uint32_t add_bytes(std::uint64_t bytes) {
    const std::uint64_t pairs = (bytes + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    return static_cast<std::uint32_t>(pairs * 0x0001000100010001 >> 48);
}

}  // namespace

void SymbolBlock::assign(std::span<const Symbol> symbols) {
    // Only when it knows that these do not overlap will the compiler use vectors.
    const Symbol* __restrict const in = symbols.data();
    std::uint8_t* __restrict const out = make_codes(symbols.size()).data();
    const auto code = [&](std::size_t place) {
        return static_cast<std::uint8_t>(in[place] < escape ? in[place] : Symbol{escape});
    };
    const std::size_t whole = symbols.size() / 4;
    for (std::size_t i = 0; i < whole; ++i) {
        out[i] = static_cast<std::uint8_t>(code(4 * i) + 4 * code(4 * i + 1) +
                                           16 * code(4 * i + 2) + 64 * code(4 * i + 3));
    }
    for (std::size_t place = 4 * whole; place < symbols.size(); ++place) {
        out[whole] |= static_cast<std::uint8_t>(code(place) << place % 4 * 2);
    }

    fill_rare([in](std::size_t place) { return in[place]; });
}

std::span<std::uint8_t> SymbolBlock::make_codes(std::size_t positions) {
    size_ = positions;
    codes_.resize((positions + stretch_codes - 1) / stretch_codes * (stretch_codes / 4));
    std::fill(codes_.data() + positions / 4, codes_.data() + codes_.size(), 0);
    return {codes_.data(), codes().size()};
}

std::span<std::uint8_t> SymbolBlock::make_rare() {
    if (rare_width_ == 0) return {};
    // An escape past the last position would be written past the end of a table.
    if (size_ % 4 != 0) codes_[size_ / 4] &= static_cast<std::uint8_t>((1 << size_ % 4 * 2) - 1);

    stretch_starts_.resize(codes_.size() * 4 / stretch_codes + 1);
    const std::uint8_t* codes = codes_.data();
    for (std::size_t stretch = 1; stretch < stretch_starts_.size(); ++stretch) {
        std::uint64_t counts = 0;
        for (std::size_t word = 0; word < stretch_codes / word_codes; ++word) {
            counts += count_in_bytes(escapes_in(codes));
            codes += word_codes / 4;
        }
        stretch_starts_[stretch] = stretch_starts_[stretch - 1] + add_bytes(counts);
    }
    rare_.resize(stretch_starts_.back() * rare_width_);
    return rare_;
}

std::size_t SymbolBlock::escapes_before(std::size_t place) const {
    const std::size_t last = place - place % word_codes;
    const std::uint64_t below = (std::uint64_t{1} << place % word_codes * 2) - 1;
    std::uint64_t counts = count_in_bytes(escapes_in(&codes_[last / 4]) & below);
    for (std::size_t first = place - place % stretch_codes; first < last; first += word_codes) {
        counts += count_in_bytes(escapes_in(&codes_[first / 4]));
    }
    return stretch_starts_[place / stretch_codes] + add_bytes(counts);
}

std::uint64_t SymbolBlock::digest(std::uint64_t first_position) const {
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first < size_; first += digest_piece) {
        const std::size_t count = std::min(digest_piece, size_ - first);
        std::uint64_t hash = XXH3_64bits_withSeed(&codes_[first / 4], (count + 3) / 4,
                                                  (first_position + first) / digest_piece);
        if (rare_width_ > 0) {
            const std::size_t from = stretch_starts_[first / stretch_codes];
            const std::size_t to = stretch_starts_[(first + count - 1) / stretch_codes + 1];
            hash = XXH3_64bits_withSeed(rare_.data() + from * rare_width_,
                                        (to - from) * rare_width_, hash);
        }
        sum += hash;
    }
    return sum;
}

}  // namespace moulin
