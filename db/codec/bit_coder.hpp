#pragma once

#include <cstdint>
#include <utility>

#include "db/storage/storage.hpp"

/// Arithmetic coding of single bits.
namespace moulin {

/// The chance that a bit is set, in 65,536ths; never zero.
using Chance = std::uint16_t;

/// The part of the range that stands for a set bit.
[[nodiscard]] constexpr std::uint32_t share_of(std::uint32_t range, Chance chance) {
    return static_cast<std::uint32_t>(std::uint64_t{range} * chance >> 16);
}

inline constexpr std::uint32_t least_range = 1 << 24;

class BitEncoder {
public:
    bool code(Chance chance, bool bit) {
        const std::uint32_t share = share_of(range_, chance);
        low_ += bit ? 0 : share;
        range_ = bit ? share : range_ - share;
        for (; range_ < least_range; range_ <<= 8) shift_out();
        return bit;
    }

    /// Returns the shortest encoding, given that a decoder reads zeros past its end.
    [[nodiscard]] Bytes finish() && {
        low_ += least_range - 1;
        shift_out();
        while (!bytes_.empty() && bytes_.back() == 0) bytes_.pop_back();
        return std::move(bytes_);
    }

private:
    void shift_out() {
        if (low_ >> 32 != 0) {
            for (auto byte = bytes_.rbegin(); ++*byte == 0;) ++byte;
        }
        bytes_.push_back(static_cast<std::uint8_t>(low_ >> 24));
        low_ = low_ % least_range << 8;
    }

    std::uint64_t low_ = 0;  // With a carry above its 32 bits.
    std::uint32_t range_ = 0xFFFFFFFF;
    Bytes bytes_;
};

/// Any bytes decode to something.
class BitDecoder {
public:
    explicit BitDecoder(ByteView bytes) : next_(bytes.data()), end_(next_ + bytes.size()) {
        for (int i = 0; i < 4; ++i) shift_in();
    }

    /// Ignores `bit`, which it takes so that one template can both encode and decode.
    bool code(Chance chance, bool /*bit*/) {
        const std::uint32_t share = share_of(range_, chance);
        const bool bit = code_ < share;
        code_ -= bit ? 0 : share;
        range_ = bit ? share : range_ - share;
        for (; range_ < least_range; range_ <<= 8) shift_in();
        return bit;
    }

private:
    void shift_in() { code_ = code_ << 8 | (next_ != end_ ? *next_++ : 0U); }

    const std::uint8_t* next_;
    const std::uint8_t* end_;
    std::uint32_t code_ = 0;
    std::uint32_t range_ = 0xFFFFFFFF;
};

}  // namespace moulin
