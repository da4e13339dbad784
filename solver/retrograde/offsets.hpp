#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace moulin {

/// Some positions of a slab, by their places in it.
using Offsets = std::vector<std::uint32_t>;

/// One thing for losses, then one for wins: the index is whether the position is won.
template <class T>
using ByOutcome = std::array<T, 2>;

/// The places of the bytes that equal `wanted`.
[[nodiscard]] inline Offsets find_all(std::span<const std::uint8_t> bytes, std::uint8_t wanted) {
    Offsets found;
    for (std::size_t from = 0;; from = found.back() + 1) {
        const void* next = std::memchr(bytes.data() + from, wanted, bytes.size() - from);
        if (next == nullptr) return found;
        found.push_back(static_cast<const std::uint8_t*>(next) - bytes.data());
    }
}

}  // namespace moulin
