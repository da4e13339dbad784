#include <arm_neon.h>

#include "solver/kernels/combine.hpp"

namespace moulin::kernels {
namespace {

struct Neon {
    using Vector = uint8x16_t;
    static constexpr int width = 16;
    static constexpr int window = 64;

    static Vector pick(const std::uint8_t* bytes, Vector places) {
        return vqtbl4q_u8(vld1q_u8_x4(bytes), places);
    }
    static Vector sum8(Vector a, Vector b) { return vqaddq_u8(a, b); }
};

}  // namespace

Kernel neon() {
    return make_kernel<Neon>("neon", 1.3);
}

}  // namespace moulin::kernels
