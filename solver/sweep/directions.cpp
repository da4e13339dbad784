#include "solver/sweep/directions.hpp"

#include <algorithm>

namespace moulin {

Directions::Directions(const std::array<SplitBits, max_points>& reach) {
    std::vector<std::array<std::uint64_t, max_points>> starts;  // By pair, and by the end.
    for (int from = 0; from < max_points; ++from) {
        std::size_t direction = 0;
        for_each_bit(reach[from], [&](int to) {
            const std::size_t pair = direction / 2;
            const std::size_t bit = direction++ % 2 * 32 + from;
            pairs_.resize(std::max(pairs_.size(), pair + 1));
            starts.resize(pairs_.size());
            pairs_[pair].ends[bit] = static_cast<std::uint8_t>(to);
            starts[pair][to] |= std::uint64_t{1} << bit;
        });
    }
    for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
        pairs_[pair].free = {max_points, [&](int to) { return starts[pair][to]; }};
    }
}

}  // namespace moulin
