#include <immintrin.h>

#include "solver/kernels/combine.hpp"

namespace moulin::kernels {
namespace {

struct Avx512 {
    /// Not the intrinsics' own type, with which GCC copies each accumulator in every round.
    using Vector = char __attribute__((vector_size(64)));
    static constexpr int width = 64;
    static constexpr int window = 128;

    static Vector pick(const std::uint8_t* bytes, Vector places) {
        return Vector(_mm512_maskz_permutex2var_epi8(
            _mm512_cmpge_epi8_mask(__m512i(places), __m512i{}), _mm512_loadu_si512(bytes),
            __m512i(places), _mm512_loadu_si512(bytes + width)));
    }
    static Vector sum8(Vector a, Vector b) {
        return Vector(_mm512_adds_epu8(__m512i(a), __m512i(b)));
    }
};

/// Selects so many bytes of a vector, or all.
__mmask64 first_bytes(std::size_t count) {
    return count < 64 ? (__mmask64{1} << count) - 1 : ~__mmask64{0};
}

__m512i look_up(const std::uint8_t* map, __m512i bytes) {
    const auto in_half = [&](const std::uint8_t* half) {
        return _mm512_permutex2var_epi8(_mm512_loadu_si512(half), bytes,
                                        _mm512_loadu_si512(half + 64));
    };
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), in_half(map), in_half(map + 128));
}

void pack_rare(CommonCells common, const std::uint8_t* map, const std::uint8_t* cells,
               std::size_t count, std::uint8_t* rare) {
    for (std::size_t at = 0; at < count; at += 64) {
        __mmask64 chosen = first_bytes(count - at);
        const __m512i some = _mm512_maskz_loadu_epi8(chosen, cells + at);
        for (const std::uint8_t cell : {common.first, common.second, common.third}) {
            chosen &= _mm512_cmpneq_epi8_mask(some, _mm512_set1_epi8(static_cast<char>(cell)));
        }
        const int found = __builtin_popcountll(chosen);
        _mm512_mask_storeu_epi8(rare, first_bytes(found),
                                look_up(map, _mm512_maskz_compress_epi8(chosen, some)));
        rare += found;
    }
}

void unpack_rare(const std::uint8_t* codes, const std::uint8_t* map, const std::uint8_t* rare,
                 std::size_t count, std::uint8_t* cells) {
    for (std::size_t at = 0; at < count; at += 64) {
        const auto escapes_from = [&](std::size_t place) {
            const auto word = load<std::uint64_t>(codes + place / 4);
            return _pext_u64(word & word >> 1, 0x5555555555555555);
        };
        const __mmask64 chosen = escapes_from(at) | escapes_from(at + 32) << 32;
        const int found = __builtin_popcountll(chosen);
        const __m512i next = look_up(map, _mm512_maskz_loadu_epi8(first_bytes(found), rare));
        const __mmask64 within = first_bytes(count - at);
        const __m512i some = _mm512_maskz_loadu_epi8(within, cells + at);
        _mm512_mask_storeu_epi8(cells + at, within, _mm512_mask_expand_epi8(some, chosen, next));
        rare += found;
    }
}

}  // namespace

Kernel avx512() {
    Kernel kernel = make_kernel<Avx512>("avx512", 1);
    kernel.pack_rare = pack_rare;
    kernel.unpack_rare = unpack_rare;
    return kernel;
}

}  // namespace moulin::kernels
