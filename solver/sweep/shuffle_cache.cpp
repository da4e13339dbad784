#include "solver/sweep/shuffle_cache.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace moulin {
namespace {

static_assert(2 * max_row_width <= std::numeric_limits<std::uint16_t>::max(),
              "a Gather holds the place of a byte in a row");

/// Calls visit(bit) with each lane point of `points` as a one-bit set, if it is among `choices`.
/// With no choices, that end of the move is not on a lane point, and it calls visit(0) once.
template <class Visit>
void for_each_end(LaneBits choices, unsigned points, Visit visit) {
    if (choices == 0) return visit(0U);
    for_each_bit(choices & points, [&](int bit) { visit(1U << bit); });
}

}  // namespace

Shuffle ShuffleCache::for_symmetry(Shape shape, int symmetry, bool swap_sides) {
    symmetry_shuffles_.resize(2 * layout_.symmetries());
    Shuffle& shuffle = symmetry_shuffles_[2 * symmetry + swap_sides][shape.mover][shape.opponent];
    if (shuffle.count > 0) return shuffle;
    std::vector<Link> found;
    for (const Lane lane : layout_.lanes(shape)) {
        const Lane seen = swap_sides ? Lane{lane.opponent, lane.mover} : lane;
        const int source = layout_.lane_rank(layout_.lane_image(symmetry, seen));
        // A copy takes bytes, whatever the size of a cell.
        for (int byte = 0; byte < cell_size_; ++byte) {
            found.push_back(
                {layout_.lane_rank(lane) * cell_size_ + byte, source * cell_size_ + byte});
        }
    }
    shuffle = compile(std::move(found), 1);
    return shuffle;
}

std::vector<ShuffleCache::Link> ShuffleCache::links(Shape shape, LaneMoves moves) const {
    std::vector<Link> found;
    const bool removes = moves.kind == MoveKind::remove;
    for (const Lane lane : layout_.lanes(shape)) {
        for_each_end(moves.from, lane.mover, [&](unsigned from) {
            unsigned open = ~(lane.mover | lane.opponent);
            if (from != 0) {
                open &=
                    lane_part(geometry_.reach(moves.kind)[max_key_points + std::countr_zero(from)]);
            }
            for_each_end(moves.to, open, [&](unsigned to) {
                const auto moved = static_cast<LaneBits>(lane.mover ^ from ^ to);
                const auto on_lane = static_cast<LaneBits>(removes ? from : to);
                const SplitBits stone = on_lane != 0 ? split_bits(0, on_lane) : moves.pivot;
                const SplitBits stones = split_bits(moves.partners, removes ? lane.mover : moved);
                const auto holds_it = [&](SplitBits mill) {
                    return (mill & stone) != 0 && (mill & ~stones) == 0 && lane_part(mill) != 0;
                };
                const auto mills = std::ranges::count_if(geometry_.mills, holds_it);
                if (!moves.mills.contains(static_cast<int>(mills))) return;
                found.push_back(
                    {layout_.lane_rank(lane), layout_.lane_rank({moved, lane.opponent})});
            });
        });
    }
    return found;
}

Shuffle ShuffleCache::compile(std::vector<Link> links, int cell_size) {
    // A kernel with no picks moves a single cell.
    const int width = std::max(kernel_.width, cell_size);
    const int window = std::max(kernel_.window, cell_size);
    const auto byte_of = [&](int lane) { return static_cast<std::uint16_t>(lane * cell_size); };

    // Each link joins the first gather for its vector that has its lane free and its source in the
    // window, or else opens that vector's next gather.
    const auto vector_of = [&](Link link) { return byte_of(link.lane) / width * width; };
    std::ranges::stable_sort(links, {},
                             [&](Link link) { return std::pair(vector_of(link), link.source); });
    // A window of several vectors loads faster if it is aligned; a short one has no byte to spare.
    const int alignment = window > width ? window / 2 : 1;
    auto& [gathers, vectors] = storage_.emplace_back();
    std::vector<std::uint8_t> picks;
    std::size_t first = 0;  // Of the gathers for the current vector.
    for (const Link link : links) {
        const int source = byte_of(link.source);
        const std::size_t lane = byte_of(link.lane) % width;
        if (first < gathers.size() && gathers[first].to != vector_of(link)) first = gathers.size();
        std::size_t gather = first;
        while (gather < gathers.size() && (source >= gathers[gather].from + window ||
                                           picks[gather * width + lane] != no_byte)) {
            ++gather;
        }
        if (gather == gathers.size()) {
            gathers.push_back({static_cast<std::uint16_t>(vector_of(link)),
                               static_cast<std::uint16_t>(source - source % alignment)});
            picks.resize(gathers.size() * width, no_byte);
        }
        std::uint8_t* const places = &picks[gather * width + lane];
        std::iota(places, places + cell_size, source - gathers[gather].from);
    }

    if (kernel_.width == 0) picks.clear();
    vectors.resize(padded(picks.size()) / vector_bytes);
    auto* const aligned = reinterpret_cast<std::uint8_t*>(vectors.data());
    std::ranges::copy(picks, aligned);
    bytes += sizeof(Storage) + vector_bytes + picks.size() + gathers.capacity() * sizeof(Gather);
    return {gathers.data(), aligned, static_cast<std::uint32_t>(gathers.size())};
}

}  // namespace moulin
