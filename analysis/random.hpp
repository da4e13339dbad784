#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace moulin {

/// Seeded choices that are the same on every platform. The standard fixes what its engines yield,
/// but leaves its distributions and `std::shuffle` to each library.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    [[nodiscard]] std::uint64_t next() { return engine_(); }

    /// Each number from 0 to bound - 1 is as likely as any other. The bound must be positive.
    [[nodiscard]] std::uint64_t below(std::uint64_t bound) {
        const std::uint64_t surplus = (0 - bound) % bound;
        std::uint64_t number = next();
        while (number < surplus) number = next();
        return number % bound;
    }

    template <class T>
    [[nodiscard]] T pick(const std::vector<T>& items) {
        return items[below(items.size())];
    }

    template <class T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t rest = items.size(); rest > 1; --rest) {
            std::swap(items[rest - 1], items[below(rest)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace moulin
