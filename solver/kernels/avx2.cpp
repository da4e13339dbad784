#include <immintrin.h>

#include "solver/kernels/combine.hpp"

namespace moulin::kernels {
namespace {

struct Avx2 {
    /// Not the intrinsics' own type, with which GCC copies each accumulator in every round.
    using Vector = char __attribute__((vector_size(32)));
    static constexpr int width = 32;
    static constexpr int window = 16;

    /// A shuffle reaches 16 bytes, and gives zero where the place's top bit is set.
    static Vector pick(const std::uint8_t* bytes, Vector places) {
        const __m128i half = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
        return Vector(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(half), __m256i(places)));
    }
    static Vector sum8(Vector a, Vector b) {
        return Vector(_mm256_adds_epu8(__m256i(a), __m256i(b)));
    }
};

}  // namespace

Kernel avx2() {
    return make_kernel<Avx2>("avx2", 1);
}

}  // namespace moulin::kernels
