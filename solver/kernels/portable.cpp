#include "solver/kernels/combine.hpp"

namespace moulin::kernels {
namespace {

/// Gathers a lane at a time. Direct edges use the compiler's generic vectors, which become whatever
/// every processor of the target has.
struct Portable {
    using Vector = std::uint8_t __attribute__((vector_size(16)));
    static constexpr int width = 0;
    static constexpr int window = 0;

    template <class T>
    static T sum8(T a, T b) {
        const auto room = static_cast<T>(~a);
        return static_cast<T>(a + (b < room ? b : room));
    }
};

}  // namespace

Kernel portable() {
    return make_kernel<Portable>("portable", 2);
}

}  // namespace moulin::kernels
