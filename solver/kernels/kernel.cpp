#include "solver/kernels/kernel.hpp"

#include <string>

#include "game/error.hpp"

namespace moulin {

std::vector<Kernel> available_kernels() {
    std::vector<Kernel> found;
#ifdef MOULIN_KERNEL_AVX512
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2")) {
        found.push_back(kernels::avx512());
    }
#endif
#ifdef MOULIN_KERNEL_AVX2
    if (__builtin_cpu_supports("avx2")) found.push_back(kernels::avx2());
#endif
#ifdef MOULIN_KERNEL_NEON
    found.push_back(kernels::neon());
#endif
    found.push_back(kernels::portable());
    return found;
}

Kernel choose_kernel(std::string_view name) {
    std::string names = "auto";
    for (const Kernel& kernel : available_kernels()) {
        if (name == "auto" || name == kernel.name) return kernel;
        names += std::string(", ") + kernel.name;
    }
    throw InputError("this processor cannot run the kernel " + std::string(name) +
                     "; choose from " + names);
}

}  // namespace moulin
