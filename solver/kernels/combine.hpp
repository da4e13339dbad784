#pragma once

// The only copy of the kernels' logic. Each instruction set supplies a type with
//
//     Vector, width, window    a register, its bytes, and the bytes that `pick` chooses from
//     pick(window, places)     a gather of bytes; zero where the place is `no_byte`
//     max8, max16, sum8        folds of two vectors
//     look_up(table, bytes)    each byte's entry in a table of 256, if the window has 64 or more
//
// That type has internal linkage, and nothing here calls library code that might not be inlined:
// the linker could hand such a copy, with its wide instructions, to callers on any processor.

#include <cstddef>
#include <cstdint>

#include "indexing/layout.hpp"
#include "solver/kernel.hpp"

namespace moulin::kernels {

template <class Isa, class T>
T load(const std::uint8_t* bytes) {
    T value;
    __builtin_memcpy(&value, bytes, sizeof value);
    return value;
}

template <class Isa, class T>
void store(std::uint8_t* bytes, T value) {
    __builtin_memcpy(bytes, &value, sizeof value);
}

enum class Fold : std::uint8_t { max8, max16, sum8 };

template <class Isa, Fold kind, class T>
T fold(T a, T b) {
    if constexpr (kind == Fold::max8)
        return Isa::max8(a, b);
    else if constexpr (kind == Fold::max16)
        return Isa::max16(a, b);
    else
        return Isa::sum8(a, b);
}

template <class Isa, class Cell, Fold kind>
void combine(const Edges& edges, std::size_t bytes, std::uint8_t* out) {
    using Vector = typename Isa::Vector;
    // Aligned, unlike `out`, so that each hop finds the last one's result at once.
    alignas(vector_bytes) std::uint8_t row[max_row_width * sizeof(Cell) + vector_bytes];  // NOLINT

    for (std::size_t at = 0; at < bytes; at += sizeof(Vector)) {
        Vector sum{};
        for (int i = 0; i < edges.whole_count; ++i) {
            sum = fold<Isa, kind>(sum, load<Isa, Vector>(edges.whole[i] + at));
        }
        store<Isa>(row + at, sum);
    }
    for (int i = 0; i < edges.gathered_count; ++i) {
        const auto [source, transfer] = edges.gathered[i];
        for (std::size_t n = 0; n < transfer.count; ++n) {
            const auto [to, from] = transfer.hops[n];
            if constexpr (Isa::width == 0) {
                store<Isa>(row + to, fold<Isa, kind>(load<Isa, Cell>(row + to),
                                                     load<Isa, Cell>(source + from)));
            } else {
                const Vector places = load<Isa, Vector>(transfer.picks + n * Isa::width);
                const Vector picked = Isa::pick(source + from, places);
                store<Isa>(row + to, fold<Isa, kind>(load<Isa, Vector>(row + to), picked));
            }
        }
    }
    for (std::size_t at = 0; at < bytes; at += sizeof(Vector)) {
        store<Isa>(out + at, load<Isa, Vector>(row + at));
    }
}

template <class Isa>
void translate(const std::uint8_t* table, const std::uint8_t* in, std::size_t count,
               std::uint8_t* out) {
    std::size_t at = 0;
    // Four gathers a vector beat a lookup a byte; eight do not.
    if constexpr (Isa::window >= 64) {
        for (; at + Isa::width <= count; at += Isa::width) {
            store<Isa>(out + at, Isa::look_up(table, load<Isa, typename Isa::Vector>(in + at)));
        }
    }
    for (; at < count; ++at) out[at] = table[in[at]];
}

template <class Isa>
Kernel make_kernel(const char* name, double slowness) {
    return {name,
            slowness,
            Isa::width,
            Isa::window,
            combine<Isa, std::uint8_t, Fold::max8>,
            combine<Isa, std::uint16_t, Fold::max16>,
            combine<Isa, std::uint8_t, Fold::sum8>,
            translate<Isa>};
}

}  // namespace moulin::kernels
